//! Steps as Kurnik and people write them.

use quadrille_games::{Game, Progress, Rules};
use quadrille_soccer::Soccer;

pub(crate) fn is_kurnik(site: &str) -> bool {
    let site = site.to_lowercase();
    site.contains("kurnik") || site.contains("playok")
}

fn step(position: &mut Soccer, digit: char) -> Option<Progress> {
    let steps = position.read_turn(digit.encode_utf8(&mut [0; 4])).ok()?;
    position.step(*steps.first()?).ok()
}

/// Whether these steps are legal, and leave another one owed.
pub(crate) fn begins_turn(game: &Game, steps: &str) -> bool {
    let Some(mut position) = game.position::<Soccer>().cloned() else { return false };
    !steps.is_empty() && steps.chars().all(|digit| step(&mut position, digit) == Some(Progress::TurnGoesOn))
}

/// Cuts steps that run together into turns. The last piece may be unfinished, or end in an illegal step.
pub(crate) fn split_turns<'text>(game: &Game, steps: &'text str) -> Vec<&'text str> {
    let Some(mut position) = game.position::<Soccer>().cloned() else { return vec![steps] };
    let (mut turns, mut start) = (Vec::new(), 0);
    for (at, digit) in steps.char_indices() {
        let (progress, end) = (step(&mut position, digit), at + digit.len_utf8());
        if progress != Some(Progress::TurnGoesOn) || end == steps.len() {
            turns.push(&steps[start..end]);
            start = end;
        }
        if progress.is_none() {
            break;
        }
    }
    turns
}
