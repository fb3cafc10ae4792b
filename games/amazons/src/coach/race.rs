//! Composed positions in which one wasted turn loses. Played games hardly ever come to one.

use quadrille_core::{Game, Spec};

use super::room::around;
use super::{amazons, quick_limits};
use crate::rules::Square;

const SMALLEST_REGION: usize = 4;
const LARGEST_REGION: usize = 11;

/// A crooked region for the mover, and a plain one with one turn less for the opponent, on a board like `model`.
pub(super) fn filling_race(model: &Game, choose: &mut dyn FnMut(usize) -> usize) -> Option<Game> {
    let board: Vec<_> = amazons(model).squares().collect();
    let touching = |square, region: &[Square]| around(square).filter(|next| region.contains(next)).count();
    let mut own = vec![pick(&board, choose, |_| true)?];
    for _ in 1..SMALLEST_REGION + choose(LARGEST_REGION - SMALLEST_REGION + 1) {
        let most_touching = 1 + choose(3);
        own.extend(pick(&board, choose, |it| !own.contains(&it) && (1..=most_touching).contains(&touching(it, &own))));
    }
    let amazon = choose(own.len());
    own.swap(0, amazon);
    let is_apart = |square| !own.contains(&square) && touching(square, &own) == 0;
    let mut other = vec![pick(&board, choose, is_apart)?];
    loop {
        let game = set_up(model, &own, &other)?;
        let count = game.count(&quick_limits())?;
        if count.moves[1] + 1 >= count.moves[0] {
            return Some(game);
        }
        other.push(pick(&board, choose, |it| is_apart(it) && !other.contains(&it) && touching(it, &other) > 0)?);
    }
}

fn pick(board: &[Square], choose: &mut dyn FnMut(usize) -> usize, fits: impl Fn(Square) -> bool) -> Option<Square> {
    let fitting: Vec<_> = board.iter().copied().filter(|&square| fits(square)).collect();
    (!fitting.is_empty()).then(|| fitting[choose(fitting.len())])
}

/// Each region's amazon stands on its first square.
fn set_up(model: &Game, own: &[Square], other: &[Square]) -> Option<Game> {
    let cell = |square: Square| match square {
        _ if square == own[0] => 'o',
        _ if square == other[0] => 'x',
        _ if own.contains(&square) || other.contains(&square) => '.',
        _ => '*',
    };
    let row = |row| {
        let cells: Vec<_> =
            (0..amazons(model).width()).filter_map(|column| Square::new(column, row)).map(cell).collect();
        let runs = cells.chunk_by(|one, next| *one == '.' && *next == '.');
        runs.map(|run| if run[0] == '.' { run.len().to_string() } else { run[0].to_string() }).collect::<String>()
    };
    let rows: Vec<_> = (0..amazons(model).height()).rev().map(row).collect();
    let paper = if amazons(model).is_paper() { ",paper" } else { "" };
    model.kind().start(&Spec::parse(&format!("amazons:board={}{paper}", rows.join("/"))).ok()?).ok()
}
