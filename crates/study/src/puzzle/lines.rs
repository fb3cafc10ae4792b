//! Playing a puzzle on, with a game's prover.

use quadrille_games::{Effort, Game, Prover, Seat};

/// Whether a puzzle that began at `start` has nothing left to ask.
pub(super) fn is_settled(prover: &dyn Prover, start: &Game, game: &Game) -> bool {
    game.status().over || prover.settlement(start, game).is_some()
}

/// The quickest attack against the most stubborn defence, for at most `plies` turns or until it is settled.
pub(super) fn best_play(
    prover: &mut dyn Prover,
    start: &Game,
    from: &Game,
    winner: Seat,
    plies: usize,
    effort: Effort,
) -> Vec<String> {
    let (mut game, mut line) = (from.clone(), Vec::new());
    while line.len() < plies && !is_settled(prover, start, &game) {
        let turn = match game.status().to_move == Some(winner) {
            true => prover.attack(&game, effort).or_else(|| prover.prove(&game)?.turn),
            false => prover.defend(&game, effort),
        };
        let Some(turn) = turn else { break };
        game = game.after(&turn);
        line.push(turn);
    }
    line
}
