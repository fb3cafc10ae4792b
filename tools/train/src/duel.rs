//! Paired games between two networks or search settings. Node limits make them repeatable on a busy machine.

use anyhow::Context;
use fastrand::Rng;
use quadrille_core::{Engine, Rules};
use quadrille_soccer::Soccer;

use crate::player::Player;
use crate::self_play::start;

#[derive(clap::Args)]
pub struct Arguments {
    /// Two players, each as KEY=VALUE,… with network=FILE, nodes, level or a search parameter
    #[arg(num_args = 2, required = true)]
    players: Vec<String>,
    #[arg(long, default_value = "soccer")]
    game: String,
    /// Each opening is played from both sides
    #[arg(long, default_value_t = 200)]
    pairs: u64,
    /// Nodes for each turn
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn duel(arguments: &Arguments) -> anyhow::Result<()> {
    let parse = |text: &String| Player::parse(text, arguments.nodes).with_context(|| format!("bad player \"{text}\""));
    let mut players = arguments.players.iter().map(parse).collect::<anyhow::Result<Vec<_>>>()?;
    let (pitch, mut rng) = (start(&arguments.game)?, Rng::with_seed(arguments.seed));
    let mut pair = |_| {
        let opening = opening(&pitch, &mut rng);
        players.iter_mut().for_each(|player| player.limits.seed = rng.u64(..));
        (play(opening.clone(), &mut players, 0) + play(opening, &mut players, 1)) / 2.0
    };
    let scores: Vec<f64> = (0..arguments.pairs).map(&mut pair).collect();
    let pairs = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / pairs;
    let error = 1.96 * scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>().sqrt() / pairs;
    println!("{} against {}: {:.1}% ± {:.1}", arguments.players[0], arguments.players[1], 100.0 * mean, 100.0 * error);
    Ok(())
}

fn opening(pitch: &Soccer, rng: &mut Rng) -> Soccer {
    let mut game = pitch.clone();
    for _ in 0..rng.usize(3..=6) {
        if let Some(turn) = game.random_turn(&mut |count| rng.usize(..count)) {
            game.play(&turn).expect("the turn is legal");
        }
    }
    game
}

/// The first player's score when it has the seat with this index.
fn play(mut game: Soccer, players: &mut [Player], seat: usize) -> f64 {
    while let Some(mover) = game.status().to_move {
        let player = &mut players[mover.index() ^ seat];
        let advice = player.engine.think(&game, &player.limits, &mut |_| {});
        game.play(&advice.turn).expect("the engine's turns are legal");
    }
    game.status().winner.map_or(0.5, |winner| f64::from(winner.index() == seat))
}
