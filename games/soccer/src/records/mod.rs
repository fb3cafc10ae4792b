//! The other ways in which this game is written down: steps run together or named, Kurnik's PGN, and drawings.

mod drawing;
mod typed;

use quadrille_core::cursor::Cursor;
use quadrille_core::drawing::{Corner, Explanation};
use quadrille_core::{Game, Notation, Progress, Rules};

use crate::Soccer;

pub(crate) const NOTATION: &dyn Notation = &SoccerNotation;

struct SoccerNotation;

impl Notation for SoccerNotation {
    fn has_numerals(&self) -> bool {
        true
    }

    fn take_turn(&self, cursor: &mut Cursor) -> Option<String> {
        typed::take_steps(cursor)
    }

    fn begins_turn(&self, game: &Game, steps: &str) -> bool {
        let Some(mut position) = game.position::<Soccer>().cloned() else { return false };
        !steps.is_empty() && steps.chars().all(|digit| step(&mut position, digit) == Some(Progress::TurnGoesOn))
    }

    fn split_turns<'text>(&self, game: &Game, steps: &'text str) -> Vec<&'text str> {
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

    fn is_own_site(&self, site: &str) -> bool {
        ["kurnik", "playok"].iter().any(|name| site.to_lowercase().contains(name))
    }

    fn explain_drawing(&self, start: &Game, segments: &[[Corner; 2]]) -> Option<Explanation> {
        let faulty = |fault| Explanation { orders: Vec::new(), certain: false, basis: None, fault: Some(fault) };
        Some(drawing::find_orders(start.position()?, segments).unwrap_or_else(faulty))
    }
}

fn step(position: &mut Soccer, digit: char) -> Option<Progress> {
    let steps = position.read_turn(digit.encode_utf8(&mut [0; 4])).ok()?;
    position.step(*steps.first()?).ok()
}
