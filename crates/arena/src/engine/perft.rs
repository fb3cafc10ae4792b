//! `go perft`, answered in Stockfish's form, which tools that compare move generators read.

use std::io;
use std::ops::ControlFlow;

use quadrille_games::{Dialect, Game};

/// Says how many sequences of `depth` turns, at least 1, start with each legal turn, and then their sum.
pub(super) fn divide(
    dialect: &dyn Dialect,
    game: &Game,
    depth: u32,
    mut say: impl FnMut(String) -> io::Result<()>,
) -> io::Result<()> {
    let (mut total, mut said) = (0, Ok(()));
    game.for_each_turn(|turn| {
        let mut after = game.clone();
        after.play(turn).expect("a listed turn is legal");
        let count = after.perft(depth - 1);
        total += count;
        said = say(format!("{}: {count}", dialect.write_turn(turn)));
        if said.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    said.and_then(|()| say(format!("\nNodes searched: {total}\n")))
}
