//! The one comparison of words, figures and polarity, shared by evidence, quotes and support.

mod figures;
mod polarity;
mod restatement;
mod statement;
mod terms;
mod tokens;
mod vocabulary;

pub use figures::{Figure, Quantity};
pub use restatement::fingerprint;
pub use statement::Statement;
pub use terms::{Shape, Terms};
pub use tokens::{Class, Token, find_token, tokenize};
pub use vocabulary::{Concept, Family, concept_of};
