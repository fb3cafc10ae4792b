//! What tells one position from another. Who drew a segment, and when, does not.

use quadrille_core::{PositionKey, Rules, Seat};

use super::Soccer;

pub(super) fn key(game: &Soccer, mirrored: bool) -> PositionKey {
    let (board, standing, stakes) = (&game.play.board, game.play.standing, game.play.stakes);
    let (columns, rows) = (board.grid.columns, board.grid.rows);
    let across = move |column: usize| if mirrored { columns - 1 - column } else { column };
    let whose = match standing.result {
        None => standing.mover.number(),
        Some((winner, _)) => 3 + winner.map_or(0, Seat::number),
    };
    let [first, second] = standing.score.map(usize::from);
    let rules = [columns, rows, stakes.goals_to_win.into(), stakes.stuck_costs_goal.into()];
    let state = [first, second, whose, across(board.ball % columns), board.ball / columns];
    // In a mirror, direction `d` becomes `8 - d`.
    let seen = move |free: u8| usize::from(if mirrored { free.reverse_bits().rotate_left(1) } else { free });
    let row = |row: usize| (0..columns).map(move |column| seen(board.free[row * columns + across(column)]));
    PositionKey::of(Soccer::NAME, rules.into_iter().chain(state).chain((0..rows).flat_map(row)))
}
