//! Picking the fact-dense passages of documents, with or without a query.

mod candidate;
mod gains;
mod groups;
pub(crate) mod noise;
pub mod query;
mod ranking;

pub use candidate::{Candidate, Document};
pub use ranking::{Options, Ranking, rank};
