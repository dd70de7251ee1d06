//! Two logistic models over an alignment's features: that a source supports all of a claim, and that it is the source
//! which the claim was drawn from. `python -m benches.fit` writes their weights.

use std::sync::LazyLock;

use super::assessment::Assessment;
use super::findings::Kind;
use super::reading::{self, Reading};
use super::retrieval::Overlap;

pub const FEATURE_NAMES: [&str; 22] = [
    "bias",
    "aligned",
    "in_passage",
    "in_source",
    "in_phrases",
    "unseen",
    "claim_size",
    "source_size",
    "faultless",
    "conflict",
    "missing_figure",
    "missing_name",
    "names_aligned",
    "figures_found",
    "chinese",
    "chinese_aligned",
    "chinese_in_phrases",
    "chinese_in_passage",
    "chinese_in_source",
    "chinese_unseen",
    "across",
    "across_figures",
];

pub type Features = [f32; FEATURE_NAMES.len()];

/// What the features are made from, besides the assessment.
pub struct Circumstances {
    pub overlap: Overlap,
    pub source_bytes: usize,
    pub is_chinese: bool,
    /// Whether the claim and the source are in different languages.
    pub is_across: bool,
    pub has_conflict: bool,
}

pub fn features(claim: &Reading, assessment: &Assessment, around: &Circumstances) -> Features {
    let count = |kind| assessment.findings.iter().filter(|finding| finding.kind == kind).count() as f32;
    let flag = |holds: bool| f32::from(u8::from(holds));
    let words = || claim.words.iter().zip(&assessment.is_aligned);
    let names = words().filter(|(word, is_aligned)| word.kind == reading::Kind::Name && **is_aligned).count() as f32;
    let figures_found = (claim.figures.len() as f32 - count(Kind::MissingFigure)).max(0.0).ln_1p();
    let (overlap, same_language) = (&around.overlap, flag(!around.is_across));
    let chinese = flag(around.is_chinese) * same_language;
    // Characters recur by chance far more than words do, so Chinese has weights of its own, centred on a usual share.
    const USUAL_SHARE: f32 = 0.6;
    [
        1.0,
        assessment.aligned_share(),
        overlap.in_passage,
        overlap.in_source,
        overlap.in_phrases,
        overlap.unseen.ln_1p() * same_language,
        (claim.words.len() as f32).ln_1p() * same_language,
        (around.source_bytes as f32 / 1000.0).ln_1p() * same_language,
        flag(assessment.is_faultless()),
        flag(around.has_conflict),
        count(Kind::MissingFigure).min(1.0),
        count(Kind::MissingName).min(2.0),
        names.ln_1p(),
        figures_found,
        chinese,
        chinese * (assessment.aligned_share() - USUAL_SHARE),
        chinese * (overlap.in_phrases - USUAL_SHARE),
        chinese * (overlap.in_passage - USUAL_SHARE),
        chinese * (overlap.in_source - USUAL_SHARE),
        chinese * overlap.unseen.ln_1p(),
        flag(around.is_across),
        flag(around.is_across) * figures_found,
    ]
}

/// A line for each feature: its name, and its weight in each model.
static WEIGHTS: LazyLock<[Features; 2]> = LazyLock::new(|| {
    let mut weights = [[0.0; FEATURE_NAMES.len()]; 2];
    for line in include_str!("weights.tsv").lines().skip(1) {
        let mut fields = line.split('\t');
        let name = fields.next();
        // The features may change before they are fitted again. A test checks that the two then agree.
        let Some(at) = FEATURE_NAMES.iter().position(|known| Some(*known) == name) else { continue };
        weights
            .iter_mut()
            .zip(fields)
            .for_each(|(model, field)| model[at] = field.parse().expect("a weight is a number"));
    }
    weights
});

fn logistic(weights: &Features, features: &Features) -> f32 {
    1.0 / (1.0 + (-weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum::<f32>()).exp())
}

pub fn support(features: &Features) -> f32 {
    logistic(&WEIGHTS[0], features)
}

pub fn relevance(features: &Features) -> f32 {
    logistic(&WEIGHTS[1], features)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_were_fitted_for_these_features() {
        let names: Vec<&str> =
            include_str!("weights.tsv").lines().skip(1).filter_map(|line| line.split('\t').next()).collect();
        assert_eq!(names, FEATURE_NAMES);
    }
}
