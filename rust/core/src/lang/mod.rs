//! Every word list, apart from the algorithms that use it, so that a speaker can extend one without reading those.
//!
//! A list that is one string has single spaces between its words.

pub mod classes;
pub mod concepts;
pub mod currencies;
pub mod en;
pub mod units;
pub mod zh;
