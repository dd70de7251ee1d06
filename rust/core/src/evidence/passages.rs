//! Joining the chosen sentences, and the context that they need, into passages. Offsets here count characters.

use std::ops::Range;

use super::budget::Channel;
use super::candidate::Ranked;

pub struct Passage {
    pub document: usize,
    pub channel: Channel,
    /// From 1, in a document that has pages.
    pub page: Option<usize>,
    pub spans: Vec<Range<usize>>,
    pub score: f32,
}

/// Neighbours make one passage, and so does all that stands between a sentence and its heading or antecedent.
/// `page_starts` has an item for each document.
pub fn passages(chosen: &[(Ranked, Channel)], page_starts: &[Vec<usize>]) -> Vec<Passage> {
    let place = |(one, channel): &(Ranked, Channel)| {
        let starts = &page_starts[one.document];
        let page = (!starts.is_empty()).then(|| starts.partition_point(|&start| start <= one.span.start).max(1));
        (one.document, *channel, page)
    };
    let first = |one: &Ranked| one.needs.first().unwrap_or(&one.span).start;
    let mut picks: Vec<_> = chosen.iter().map(|pick| (place(pick), &pick.0)).collect();
    picks.sort_by_key(|&(place, one)| (place, first(one), one.span.start));
    let (mut passages, mut reached) = (Vec::<Passage>::new(), 0);
    for ((document, channel, page), one) in picks {
        let spans = one.needs.iter().chain([&one.span]).cloned();
        match passages.last_mut() {
            Some(last)
                if (last.document, last.channel, last.page) == (document, channel, page)
                    && first(one) <= reached + 1 =>
            {
                last.spans.extend(spans);
                (last.score, reached) = (last.score.max(one.score), reached.max(one.span.end));
            }
            _ => {
                passages.push(Passage { document, channel, page, spans: spans.collect(), score: one.score });
                reached = one.span.end;
            }
        }
    }
    for Passage { spans, .. } in &mut passages {
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|span, kept| {
            let touches = span.start <= kept.end + 1;
            kept.end = if touches { kept.end.max(span.end) } else { kept.end };
            touches
        });
    }
    passages.sort_by_key(|one| (one.document, one.spans.last().map(|span| (span.start, span.end))));
    passages
}
