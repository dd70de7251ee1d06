//! Picking the fact-dense passages of documents, with or without a query.

mod apparatus;
pub mod budget;
mod candidate;
mod containment;
mod context;
mod gains;
mod groups;
mod leaning;
mod mentions;
pub(crate) mod noise;
mod passages;
mod ranking;
mod relevance;
mod topic;
mod weights;

pub use candidate::{Document, Ranked};
pub use passages::{Passage, passages};
pub use ranking::{Options, Ranking, rank};
pub use weights::{FITTED, WEIGHT_NAMES, Weights};
