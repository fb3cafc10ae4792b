//! Games of a network against itself. The samples are the values that its searches find, all over their trees.

use std::sync::Arc;

use anyhow::{Context, Result};
use fastrand::Rng;
use quadrille_games::{Engine, Limits, Line, Rules};
use quadrille_soccer::training::{self, Finding, Network, Parameters};
use quadrille_soccer::{Soccer, SoccerEngine};

use crate::games::start;
use crate::learn::share;
use crate::network::Sample;

#[derive(clap::Args)]
pub struct SoccerTrainee {
    /// Learn the network for other pitches than the standard one
    #[arg(long)]
    window: bool,
    /// Learn the network for matches of several goals on the standard pitch
    #[arg(long, conflicts_with = "window")]
    matches: bool,
    /// A position visited this often is always learned from, and others in proportion
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    sure_visits: u32,
    /// How much of a played position's chance comes from the rest of the game, from 0 to 1
    #[arg(long, default_value_t = 0.7, value_parser = share)]
    hindsight: f32,
}

impl SoccerTrainee {
    pub(super) fn play_game(&self, network: &Arc<Network>, nodes: u64, rng: &mut Rng) -> Result<Vec<Sample>> {
        let mut engine = training::engine_with(Some(network.clone()), Parameters::default());
        let mut limits = Limits::for_nodes(nodes);
        (limits.lines, limits.memory_mb) = (4, 2 + nodes as usize / 20_000);
        let mut game: Soccer = start(&format!("{},{}", self.random_pitch(rng), self.random_stakes(rng)))?;
        let random_turns = rng.usize(0..8);
        // For each searched turn, its mover, and where its position and that position's mirror image are in `samples`.
        let (mut samples, mut played) = (Vec::new(), Vec::new());
        while !game.status().over {
            let first = samples.len();
            // Stray turns lead to the kinds of position that people reach.
            let turn = if played.len() < random_turns || rng.u32(..80) == 0 {
                game.random_turn(&mut |count| rng.usize(..count))
            } else {
                let lines = engine.think(&game, &limits, &mut |_| {}).lines;
                self.harvest(&mut engine, rng, &mut samples);
                let tempted = lines.iter().map(|line: &Line| (line.win_probability + 0.04 * rng.f32(), line));
                tempted.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, line)| line.turns[0].clone())
            };
            played.push((samples.len() > first).then_some((game.status().to_move, first)));
            game.play(&turn.context("a game that is not over has a turn")?)?;
        }
        for pair in played.windows(2).rev() {
            if let [Some((mover, now)), Some((next_mover, next))] = *pair
                && samples[now].target.fract() != 0.0
            {
                let later = if next_mover == mover { samples[next].target } else { 1.0 - samples[next].target };
                let surprise = later - samples[now].target;
                samples[now..now + 2].iter_mut().for_each(|sample| sample.target += self.hindsight * surprise);
            }
        }
        Ok(samples)
    }

    fn harvest(&self, engine: &mut SoccerEngine, rng: &mut Rng, samples: &mut Vec<Sample>) {
        let mut is_root = true;
        // A proof is worth more than the few visits that it took.
        let wanted = |found: Finding| {
            std::mem::take(&mut is_root) || rng.u32(..self.sure_visits) < found.visits * (1 + u32::from(found.proved))
        };
        training::harvest(engine, wanted, |input, found| {
            samples.push(Sample { codes: input.0.into(), target: found.chance, ..Sample::default() });
        });
    }

    fn random_stakes(&self, rng: &mut Rng) -> String {
        const GOALS: [u8; 8] = [2, 2, 3, 3, 3, 3, 4, 9];
        if self.matches {
            let stuck = if rng.u32(..5) == 0 { "goal" } else { "loss" };
            return format!("goals={},stuck={stuck}", GOALS[rng.usize(..GOALS.len())]);
        }
        // Second kick-offs are positions of their own kind.
        format!("goals={}", if self.window && rng.u32(..32) == 0 { 2 } else { 1 })
    }

    /// The spec of a game of the kind that the network plays.
    fn random_pitch(&self, rng: &mut Rng) -> String {
        const OTHER_SIZES: [(usize, usize); 12] =
            [(4, 6), (6, 6), (6, 8), (6, 8), (6, 10), (8, 6), (8, 8), (8, 12), (10, 12), (10, 14), (12, 16), (12, 16)];
        let (width, height) = match self.window {
            false => (8, 10),
            true if rng.u32(..20) == 0 => (2 * rng.usize(2..=10), 2 * rng.usize(2..=12)),
            true => OTHER_SIZES[rng.usize(..OTHER_SIZES.len())],
        };
        let goal = if self.window && rng.u32(..5) == 0 { 2 * rng.usize(1..width / 2) } else { 2 };
        let mut spec = format!("soccer:size={width}x{height},goal={goal}");
        match rng.u32(..32) {
            0..=2 => spec += ",halfway",
            3 => {
                let (left, right, depth) = ((width - goal) / 2 - 1, (width + goal) / 2 + 1, rng.usize(1..=2));
                for (line, edge) in [(0, depth), (height, height - depth)] {
                    spec += &format!(",line={left}/{line}-{left}/{edge},line={left}/{edge}-{right}/{edge}");
                    spec += &format!(",line={right}/{edge}-{right}/{line}");
                }
            }
            _ => {}
        }
        spec
    }
}
