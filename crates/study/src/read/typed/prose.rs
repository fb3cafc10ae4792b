//! Turns and results among words. `7 5 good 5 0` has four turns, and `Ala wins in 5 moves` none.

use std::collections::HashMap;
use std::ops::Range;

use super::figures::is_year;
use super::token::Certainty::{Likely, Possible, Sure, Unlikely};
use super::token::{Certainty, Kind, Page, Token, first, has};
use super::vocabulary::{NUMBERED, PREPOSITIONS};

/// Candidates in a row, with no word between them.
struct Run {
    members: Vec<usize>,
    /// The words that lead up to it.
    before: Vec<usize>,
    /// How many words go straight on from it.
    after: usize,
    /// Whether a turn or a move number stands earlier on the line.
    in_list: bool,
}

pub(super) fn weigh(page: &mut Page) {
    let mut named = Vec::new();
    for line in &page.lines {
        let tokens = &mut page.tokens;
        let runs = runs(tokens, line.tokens.clone());
        let members = || runs.iter().flat_map(|run| &run.members);
        let has_words = has(&tokens[line.tokens.clone()], Kind::Word);
        let is_date = has_words
            && members().count() <= 3
            && members().any(|&index| is_year(tokens[index].text()))
            && !tokens[line.tokens.clone()].iter().any(Token::is_number)
            && (line.label.is_empty() || members().count() > 1);
        for run in runs {
            if let ([turn], 1..=4) = (&run.members[..], run.before.len())
                && tokens[*turn].kind != Kind::Slip
                && !follows_preposition(tokens, &run)
                && run.after <= usize::from(run.in_list) * 2
            {
                named.push((run.before.clone(), *turn, run.in_list));
            }
            weigh_run(tokens, &run, is_date);
        }
        settle_results(&mut tokens[line.tokens.clone()], !line.label.is_empty());
    }
    promote_named(&mut page.tokens, named);
    // `(12)` may be an alternative, or the seconds that a turn took.
    for index in (2..page.tokens.len()).filter(|_| !page.tagged) {
        if let [Kind::Open(_), Kind::Turn(_), Kind::Close(_)] = [2, 1, 0].map(|back| page.tokens[index - back].kind)
            && page.tokens[index - 1].value().is_some()
        {
            page.tokens[index - 1].kind = Kind::Turn(Possible);
        }
    }
}

fn runs(tokens: &[Token], line: Range<usize>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let (mut words, mut is_open, mut in_list) = (Vec::new(), false, false);
    for index in line.clone() {
        match tokens[index].kind {
            _ if tokens[index].is_candidate() => {
                let after = tokens[index + 1..line.end].iter().take_while(|token| token.kind == Kind::Word).count();
                match runs.last_mut().filter(|_| is_open) {
                    Some(run) => {
                        run.members.push(index);
                        run.after = after;
                    }
                    None => runs.push(Run { members: vec![index], before: std::mem::take(&mut words), after, in_list }),
                }
                is_open = true;
            }
            Kind::Word => {
                in_list |= is_open && runs.last().is_some_and(|run| run.before.len() < 2 || run.members.len() > 1);
                is_open = false;
                words.push(index);
            }
            Kind::Number(_) | Kind::Open(_) | Kind::Close(_) => (words, is_open, in_list) = (Vec::new(), false, true),
            _ => {}
        }
    }
    runs
}

/// As in `at 5` or `at move 5`.
fn follows_preposition(tokens: &[Token], run: &Run) -> bool {
    let mut words = run.before.iter().rev().map(|&index| &tokens[index]);
    let is_close = run.before.last().is_some_and(|word| word + 1 == run.members[0]);
    is_close && words.find(|word| !word.is_among(NUMBERED)).is_some_and(|word| word.is_among(PREPOSITIONS))
}

fn weigh_run(tokens: &mut [Token], run: &Run, is_date: bool) {
    let (start, last) = (run.members[0], run.members[run.members.len() - 1]);
    let (before, after, length) = (run.before.len(), run.after, run.members.len());
    let is_parted = |pair: &[usize]| tokens[pair[0]..pair[1]].iter().any(|token| matches!(token.kind, Kind::Break(_)));
    // Codes and arrows are never anything but turns. What is in doubt is whether they were played.
    let is_plain = tokens[start].kind == Kind::Digits || tokens[start].kind == Kind::Steps && tokens[start].length == 1;
    // `Game 2` has its number, so the next one is not the title's.
    let follows_title = before == 2 && tokens[run.before[1]].value().is_some() && !is_parted(&[run.before[1], start]);
    let certainty: Certainty = match (before, length) {
        _ if is_date => Unlikely,
        (0, 1) if after > 0 && !run.in_list => [Likely, Possible][usize::from(after > 1)],
        (0, _) | (_, 3..) => Sure,
        (_, 2) if !is_plain => Sure,
        (1, _) if !is_plain => Likely,
        _ if !is_plain => Possible,
        _ if follows_preposition(tokens, run) => Unlikely,
        (_, 2) if run.in_list => Likely,
        (_, 2) if after == 0 && !is_parted(&run.members) => Possible,
        (1, 1) if run.in_list && after <= 1 => Likely,
        (_, 1) if after == 0 && (run.in_list || tokens[start].speaker.is_some() || follows_title) => Possible,
        _ => Unlikely,
    };
    // In `Class 5, 7 5 5` and `7 5, 3 was better`, the number at the edge is nearer to the words than to the turns.
    let is_digits = |index: usize| tokens[index].kind == Kind::Digits;
    let leans_back = length > 2
        && is_digits(start)
        && run.before.last() == Some(&start.wrapping_sub(1))
        && !run.in_list
        && is_parted(&run.members)
        && !is_parted(&run.members[1..]);
    let leans_on = length > 1 && after > 1 && is_parted(&run.members[length - 2..]);
    let stands_apart = leans_on && (length == 2 || !is_parted(&run.members[length - 3..]));
    for &index in &run.members {
        let certainty = match index {
            _ if index == start && leans_back || index == last && stands_apart && length > 2 => Unlikely,
            _ if index == last && leans_on || index == start && !is_plain && run.in_list && before > 1 => {
                certainty.min(Possible)
            }
            _ => certainty,
        };
        let is_talk = tokens[index].kind == Kind::Slip && certainty < Likely;
        tokens[index].kind = if is_talk { Kind::Word } else { Kind::Turn(certainty) };
    }
}

/// `Ola wins 1-0` does not say in which order it gives the points, so it is a remark. `resigns 1-0` is a result.
fn settle_results(tokens: &mut [Token], is_labelled: bool) {
    let (mut words, mut has_turns) = (0, false);
    let is_alone = first(tokens).is_some_and(|token| token.kind == Kind::Result);
    for token in tokens {
        match token.kind {
            Kind::Word => words += 1,
            Kind::Result if words > usize::from(has_turns) || is_labelled && !has_turns && !is_alone => {
                token.kind = Kind::Figure
            }
            Kind::Break(',' | ';' | '|' | '\t') if has_turns => words = 0,
            _ if token.is_turn(Likely) || token.is_number() => (words, has_turns) = (0, true),
            _ => {}
        }
    }
}

/// Where the same word leads up to turn after turn, as in `Ala 7` or `Ola plays 5`, it names a player.
fn promote_named(tokens: &mut [Token], named: Vec<(Vec<usize>, usize, bool)>) {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    named.iter().for_each(|(words, ..)| *uses.entry(tokens[words[0]].text()).or_default() += 1);
    let sure = tokens.iter().filter(|token| token.is_turn(Sure)).count();
    let Some(start) = named.iter().position(|(words, ..)| uses[tokens[words[0]].text()] > 1) else { return };
    let length = named[start].0.len();
    for (words, turn, in_list) in &named[start..] {
        let is_name = uses[tokens[words[0]].text()] > 1 || words.len() == length && named.len() < 5;
        if is_name && (sure * 2 < named.len() || *in_list && sure < named.len()) {
            let name = tokens[words[0]].text();
            tokens[*turn].kind = Kind::Turn(Sure);
            tokens[*turn].speaker = tokens[*turn].speaker.filter(|_| !in_list).or(Some(name));
        }
    }
}
