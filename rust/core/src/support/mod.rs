//! Judging claims against sources, by aligning their words rather than counting the shared ones.
//!
//! `retrieval` finds passages in the `index`. Each side gets a close `reading`, `alignment` places the claim's words,
//! and `review` and `ledger` turn what is left over into findings. `probability` and `policy` make a
//! verdict of those. A word that nothing accounts for is a finding, so an unknown word never confirms a claim.
//! For a judge, `briefing` picks a `premise`, and `objections` says when its "yes" cannot count.

mod alignment;
mod assessment;
mod briefing;
mod claim;
mod figures;
mod findings;
mod index;
mod joints;
mod ledger;
mod objections;
mod opinion;
mod passage;
mod policy;
mod premise;
mod probability;
mod reading;
mod retrieval;
mod review;
mod verifier;
mod worthiness;

pub use briefing::Brief;
pub use findings::{Finding, Kind};
pub use index::{Given, Index, Source, is_chinese};
pub use policy::{LIKELY, MAX_MATCHES, Status};
pub use premise::Line;
pub use probability::FEATURE_NAMES;
pub use verifier::{Match, Question, Verdict, Verifier};
pub use worthiness::needs_citation;
