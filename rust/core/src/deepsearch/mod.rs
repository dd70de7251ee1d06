//! DeepSearch's pipelines, each written once against the traits in `rules`, and the two rule sets that fill them.
//!
//! No other folder knows of these, so its quirks cannot leak into the default rules.

pub mod blocks;
pub mod coverage;
mod exact;
pub mod fragments;
pub mod keywords;
pub mod query;
pub mod rules;
pub mod score;
mod standard;
mod tables;

pub use exact::Exact;
pub use standard::Standard;
