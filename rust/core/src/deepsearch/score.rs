//! The five fact features of a paragraph, and the coverage score that they give.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScoreMode {
    Density,
    Absolute,
}

/// The weight of each [`crate::facts::Kind`], and how many of it count.
const WEIGHTS_AND_CAPS: [(f64, u32); 5] = [(1.0, 5), (2.0, 3), (1.5, 3), (1.5, 3), (1.0, 3)];
/// Shorter paragraphs score as if they had this length, so that a bare figure does not win.
const SHORT_CHARS: usize = 40;
const LONG_CHARS: usize = 800;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Features {
    pub counts: [u32; 5],
    /// 1 for a paragraph of comfortable length, falling to 0 for a very long one.
    pub structure: f64,
}

impl Features {
    pub fn new(counts: [u32; 5], chars: usize) -> Self {
        let excess = chars.saturating_sub(LONG_CHARS) as f64 / (2 * LONG_CHARS) as f64;
        Self { counts, structure: if chars < SHORT_CHARS { 0.0 } else { (1.0 - excess).max(0.0) } }
    }

    pub fn total(&self) -> usize {
        self.counts.iter().sum::<u32>() as usize
    }

    pub fn add(&mut self, other: &Self) {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        self.structure += other.structure;
    }

    pub fn score(&self, chars: usize, mode: ScoreMode) -> f64 {
        let weighted =
            self.counts.iter().zip(WEIGHTS_AND_CAPS).map(|(&count, (weight, cap))| weight * f64::from(count.min(cap)));
        match mode {
            ScoreMode::Density => weighted.sum::<f64>() / chars.max(SHORT_CHARS) as f64,
            ScoreMode::Absolute => weighted.sum::<f64>() + self.structure,
        }
    }
}
