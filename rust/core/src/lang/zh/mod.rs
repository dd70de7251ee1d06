//! Chinese. A list names the simplified and the traditional spelling of each word.

mod calendar;
mod grammar;
pub mod lexicon;
mod numerals;
mod organisations;
mod pages;

pub use calendar::*;
pub use grammar::*;
pub use numerals::*;
pub use organisations::*;
pub use pages::*;
