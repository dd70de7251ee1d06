//! Whether two neighbouring words of a claim stand in the same relation where the source has them.
//!
//! Where the source has them side by side too, only their link is compared. Elsewhere the claim has moved or skipped
//! something, which is allowed unless another word of the source holds the place that the claim gives to its own.

use super::findings::Kind as Fault;
use super::reading::{Kind, Pause, Reading, Role, Word};
use crate::lang::classes::{Class, Governor, Marker};
use crate::text::is_han;

/// Two words of one reading. In the claim, `left` comes before `right`.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub reading: &'a Reading,
    pub left: usize,
    pub right: usize,
}

impl<'a> Pair<'a> {
    fn words(&self) -> (&'a Word, &'a Word) {
        (&self.reading.words[self.left], &self.reading.words[self.right])
    }

    fn in_one_phrase(&self) -> bool {
        self.words().0.phrase == self.words().1.phrase
    }

    fn in_one_clause(&self) -> bool {
        self.words().0.clause == self.words().1.clause
    }

    /// The strongest pause between the two.
    fn pause(&self) -> Pause {
        let between = &self.reading.words[self.left.min(self.right) + 1..=self.left.max(self.right)];
        between.iter().map(|word| word.link.pause).max().unwrap_or_default()
    }
}

/// Whether the claim starts afresh at its second word, so that it may go on anywhere. Subjects are checked apart.
pub fn is_free(claim: Pair) -> bool {
    let ((left, right), reading) = (claim.words(), claim.reading);
    let binds = |word: &Word| matches!(word.class, Class::Cause | Class::Preposition) || word.governor().is_some();
    let is_apposition = claim.pause() == Pause::Comma
        && reading.marker(claim.right) == Marker::None
        && reading.clause(claim.right).subject.contains(&claim.right)
        && reading.clause(claim.left).subject.contains(&claim.left);
    let reports = claim.pause() == Pause::Complement || left.class == Class::Reporting;
    // In Chinese a comma ends a statement even where no verb was recognised, unless an adjunct stands beside it.
    let is_adjunct =
        |word: &Word| reading.words[usize::from(word.segment)].link.marker != Marker::None || word.kind == Kind::Date;
    let is_chinese = reading.wording(claim.right..claim.right + 1).starts_with(is_han);
    let parts_statements =
        is_chinese && claim.left - usize::from(left.segment) > 2 && !is_adjunct(left) && !is_adjunct(right);
    (!claim.in_one_clause() || is_apposition || parts_statements)
        && claim.pause() > Pause::List
        && !reports
        && !binds(left)
        && right.class != Class::Cause
}

/// The fault, if any, when the source has both words in one sentence.
pub fn judge(claim: Pair, source: Pair) -> Option<Fault> {
    let ((a, b), (p, q)) = (claim.words(), source.words());
    if source.left == source.right {
        return Some(Fault::Spliced).filter(|_| !is_free(claim));
    } else if has_nearer_subject(claim, source) {
        return Some(Fault::CrossedRoles);
    } else if let Some(verdict) = compare_roles(claim, source) {
        return verdict;
    } else if source.reading.next(source.left) == Some(source.right) || source.left + 1 == source.right {
        return compare_adjacent(claim, source);
    } else if is_free(claim) {
        return None;
    } else if a.governor() == Some(Governor::Negation) {
        // A negation denies what it stands before.
        let between = source.reading.words.get(source.left + 1..source.right).unwrap_or(&source.reading.words);
        let is_denied = between.iter().all(|word| word.kind == Kind::Adverb || word.kind == Kind::Adjective)
            || (q.link.or && q.governors.has(Governor::Negation));
        return (!is_denied).then_some(Fault::CrossedRoles);
    } else if !source.in_one_clause() {
        return across_clauses(claim, source);
    }
    let is_listed = |word: &Word| matches!(word.link.pause, Pause::List | Pause::Comma);
    if claim.pause() == Pause::None && (has_right_rival(claim, source) || has_left_rival(claim, source)) {
        return Some(Fault::CrossedRoles);
    } else if source.left < source.right || is_listed(b) || claim.pause() > Pause::None {
        return None;
    }
    // What is left has changed order.
    let floats = |pair: Pair, at: usize| {
        let word = &pair.reading.words[at];
        matches!(word.kind, Kind::Date | Kind::Adverb) || word.class == Class::Rate
    };
    let is_adjunct = |own: usize, theirs: usize| {
        let is_adverbial = |marker| !matches!(marker, Marker::None | Marker::Of);
        !claim.in_one_phrase() && is_adverbial(claim.reading.marker(own)) && is_adverbial(source.reading.marker(theirs))
    };
    let turns_into_phrase =
        source.in_one_phrase() && !claim.in_one_phrase() && claim.reading.marker(claim.right) != Marker::None;
    let turns_into_modifier = claim.in_one_phrase()
        && ((source.reading.marker(source.left) != Marker::None && !source.in_one_phrase())
            || a.kind == Kind::Adjective
            || b.kind == Kind::Adjective);
    let is_equation = b.link.be
        && (a.kind == Kind::Name || b.kind == Kind::Name || b.kind == Kind::Adjective)
        && !(a.kind == Kind::Name && b.kind == Kind::Name)
        && !p.link.possessive
        && source.reading.marker(source.left) == Marker::None;
    let is_quoted = p.class == Class::Reporting || q.class == Class::Reporting;
    let is_allowed = floats(claim, claim.left)
        || floats(claim, claim.right)
        || is_adjunct(claim.left, source.left)
        || is_adjunct(claim.right, source.right)
        || turns_into_phrase
        || turns_into_modifier
        || is_equation
        || is_quoted;
    (!is_allowed).then_some(Fault::Spliced)
}

/// In "Acme cut jobs after Belmar filed", the name just before the second verb is its subject, however clauses were cut.
fn has_nearer_subject(claim: Pair, source: Pair) -> bool {
    let ((a, b), (p, q)) = (claim.words(), source.words());
    let Some([between @ .., nearer]) = source.reading.words.get(source.left + 1..source.right) else { return false };
    a.is_nominal()
        && b.kind == Kind::Verb
        && q.kind == Kind::Verb
        && !b.is_passive
        && !q.is_passive
        && q.link.pause == Pause::None
        && q.link.marker == Marker::None
        && nearer.kind == Kind::Name
        && nearer.key != p.key
        && !source.reading.wording(source.right..source.right + 1).starts_with(is_han)
        && between.iter().any(|word| word.kind == Kind::Verb && !word.is_passive)
}

/// For a verb and a noun of its clause: a fault when the roles differ, and none when only the voice does.
fn compare_roles(claim: Pair, source: Pair) -> Option<Option<Fault>> {
    let ((a, b), (p, q)) = (claim.words(), source.words());
    let (noun, verb, their_noun, their_verb) = match (a.kind, b.kind) {
        (_, Kind::Verb) if a.is_nominal() && q.kind == Kind::Verb => {
            (claim.left, claim.right, source.left, source.right)
        }
        (Kind::Verb, _) if b.is_nominal() && p.kind == Kind::Verb => {
            (claim.right, claim.left, source.right, source.left)
        }
        _ => return None,
    };
    if claim.pause() > Pause::None || !source.in_one_clause() || claim.reading.words[verb].class == Class::Reporting {
        return None;
    }
    let (role, their_role) = (claim.reading.role(noun, verb), source.reading.role(their_noun, their_verb));
    let changes_side = (noun < verb) != (their_noun < their_verb);
    if role == Role::Other || their_role == Role::Other {
        return None;
    } else if role != their_role {
        return Some(Some(Fault::CrossedRoles));
    }
    let is_nearest = || {
        let phrase = source.reading.phrase(their_noun);
        let between = if their_noun < their_verb { phrase.end..their_verb } else { their_verb + 1..phrase.start };
        between
            .into_iter()
            .all(|at| !source.reading.words[at].is_nominal() || source.reading.marker(at) != Marker::None)
    };
    (changes_side && is_nearest()).then_some(None)
}

fn compare_adjacent(claim: Pair, source: Pair) -> Option<Fault> {
    let (own, theirs) = (claim.words().1.link, source.words().1.link);
    let turns_or_into_and = theirs.or && own.and && !own.or && source.words().1.governors.is_empty();
    // In "…beat Smith. Jones won", the two names are neighbours and have nothing to do with each other.
    let runs_together = claim.pause() == Pause::None
        && theirs.pause >= Pause::Conjunction
        && source.words().1.is_nominal()
        && !source.in_one_clause();
    // "Acme is a supplier" and "Acme has a supplier".
    let turns_have_into_be = own.be != theirs.be
        && own.have != theirs.have
        && own.is_copula()
        && theirs.is_copula()
        && source.words().1.kind == Kind::Noun;
    let is_no_longer = own.present && theirs.past;
    (turns_or_into_and || runs_together || turns_have_into_be || is_no_longer).then_some(Fault::Spliced)
}

/// A subject reaches the later predicates of its sentence, an opening phrase reaches all of it, and a speaker what is said.
fn across_clauses(claim: Pair, source: Pair) -> Option<Fault> {
    let (reading, (a, b)) = (source.reading, claim.words());
    let shares_subject = reading.resolved_subject(source.right).contains(&source.left)
        && claim.reading.clause(claim.right).subject.contains(&claim.left)
        && !claim.in_one_phrase();
    let opens = |at: usize, other: usize| {
        let is_adjunct = reading.marker(at) != Marker::None || reading.words[at].kind == Kind::Date;
        let has_rival = |next: usize| {
            reading.marker(next) == reading.marker(at) && reading.words[next].kind == reading.words[at].kind
        };
        is_adjunct
            && at < other
            && reading.clause(at).predicate.is_none_or(|predicate| at < predicate)
            && !reading.clause(other).words.clone().any(has_rival)
    };
    let is_nearest = |at: usize, other: usize| {
        let class = reading.words[at].class;
        // What is said may come before its speaker, but not after another speaker.
        let between = &reading.words[if at < other { at + 1..other } else { 0..at }];
        matches!(class, Class::Reporting | Class::Cause) && between.iter().all(|word| word.class != class)
    };
    // A governor has the later predicates of its subject in its scope.
    let is_governed = a.governor().is_some_and(|governor| source.words().1.governors.has(governor))
        && b.kind == Kind::Verb
        && source.left < source.right;
    let is_allowed = shares_subject
        || opens(source.left, source.right)
        || (opens(source.right, source.left) && !claim.in_one_phrase())
        || (is_nearest(source.left, source.right) && (a.class == Class::Reporting || source.left < source.right))
        || (is_nearest(source.right, source.left)
            && b.class == Class::Cause
            && source.words().0.clause + 1 >= source.words().1.clause)
        || (claim.pause() > Pause::None
            && (source.words().1.class == Class::Reporting || reading.marker(source.right) == Marker::According))
        || is_governed;
    (!is_allowed).then_some(Fault::Spliced)
}

fn are_alike(a: &Word, b: &Word) -> bool {
    a.kind == b.kind && !matches!(a.kind, Kind::Adjective | Kind::Adverb | Kind::Operator)
        || (a.is_nominal() && b.is_nominal())
}

/// The "plans" of "plans to hire" takes no word's place. Leaving it out is a finding of its own.
fn governs(word: &Word, other: &Word) -> bool {
    word.governor().is_some_and(|governor| other.governors.has(governor))
}

/// Whether the source goes on from the first word to another word than the second, in the same way.
fn has_right_rival(claim: Pair, source: Pair) -> bool {
    let (reading, (_, b), (_, q)) = (source.reading, claim.words(), source.words());
    let Some(next) = reading
        .next(source.left)
        .filter(|_| !b.is_aside)
        .or((source.left + 1 < reading.words.len()).then_some(source.left + 1).filter(|_| b.is_aside))
    else {
        return false;
    };
    let rival = &reading.words[next];
    let head = &reading.words[reading.phrase(next).end - 1];
    let opener = &reading.words[usize::from(q.phrase)];
    let is_item = matches!(opener.link.pause, Pause::List | Pause::Comma) && source.left < source.right && !b.is_aside;
    rival.link.pause == Pause::None
        && rival.phrase != q.phrase
        && (rival.phrase == reading.words[source.left].phrase) == claim.in_one_phrase()
        && rival.link.marker == b.link.marker
        && rival.is_aside == b.is_aside
        && !governs(rival, q)
        && (are_alike(rival, b) || are_alike(head, b) || (b.kind == Kind::Adjective && head.is_nominal()))
        && !is_item
        && !reading.modifies(next, source.right)
}

/// Whether the source comes to the second word from another word than the first, in the same way.
fn has_left_rival(claim: Pair, source: Pair) -> bool {
    let (reading, (a, b), (p, q)) = (source.reading, claim.words(), source.words());
    let entry = if claim.in_one_phrase() { source.right } else { q.phrase.into() };
    let Some(previous) = reading.previous(entry) else { return false };
    let (rival, link) = (&reading.words[previous], reading.words[entry].link);
    if claim.in_one_phrase() {
        return rival.phrase == q.phrase && p.phrase != q.phrase && rival.kind == a.kind && a.kind != Kind::Adjective;
    }
    // In "revenue at Acme rose" or "Spain and Italy rose", the first noun is as much the subject as the last.
    let leads_on = source.left < source.right
        && reading.next(reading.phrase(source.left).end - 1).is_some_and(|next| {
            let word = &reading.words[next];
            word.link.marker != Marker::None || word.link.pause != Pause::None || !word.is_nominal()
        })
        && !(matches!(reading.marker(previous), Marker::None | Marker::Other)
            && reading.words[source.left.min(previous)..previous]
                .iter()
                .any(|word| word.kind == Kind::Verb && !word.is_passive));
    link.pause == Pause::None
        && rival.phrase != p.phrase
        && link.marker == b.link.marker
        && are_alike(rival, a)
        && !governs(rival, q)
        && !(leads_on && a.kind != Kind::Verb)
}

/// Whether two prepositions can give a phrase the same part. Most differ only in idiom, but these tell a start from an end.
pub fn markers_agree(word: &Word, own: Marker, theirs: Marker) -> bool {
    use Marker::{According, By, For, From, In, None, Of, Other, Than, To, With};
    let is_one_of = |markers: &[Marker]| markers.contains(&own) || markers.contains(&theirs);
    match word.kind {
        _ if own == theirs => true,
        Kind::Verb | Kind::Adverb | Kind::Operator => true,
        Kind::Amount => !is_one_of(&[From, To, Than]),
        Kind::Date => !is_one_of(&[From, To, Than, By]),
        _ if is_one_of(&[Than]) => false,
        _ if is_one_of(&[From]) => is_one_of(&[Of, Other]),
        _ if is_one_of(&[To]) => !is_one_of(&[By, In, Of, With]),
        _ if is_one_of(&[By]) => !is_one_of(&[For, In]),
        _ => !is_one_of(&[According]) || is_one_of(&[None, In]),
    }
}
