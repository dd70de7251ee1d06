//! English. Lists are in lower case unless they say otherwise.

mod abbreviations;
mod calendar;
mod grammar;
pub mod lexicon;
mod morphology;
mod numerals;
mod pages;

pub use abbreviations::*;
pub use calendar::*;
pub use grammar::*;
pub use morphology::*;
pub use numerals::*;
pub use pages::*;
