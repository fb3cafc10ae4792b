//! Games of a network against itself. The lessons are the values that its searches find.

use std::sync::Arc;

use fastrand::Rng;
use quadrille_core::{Engine, Limits, Line, Rules, Spec};
use quadrille_soccer::training::{self, Finding, Input, Network, Parameters, View};
use quadrille_soccer::{Soccer, SoccerEngine};

/// A position and the mover's chance in it.
#[derive(Clone, Copy)]
pub struct Sample {
    pub input: [u8; size_of::<Input>()],
    pub chance: f32,
}

/// How games are played and turned into samples.
#[derive(clap::Args, Clone, Copy)]
pub struct Settings {
    /// Nodes searched for each turn
    #[arg(long, default_value_t = 400)]
    nodes: u64,
    /// A position visited this often is always learned from, and others in proportion
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    sure_visits: u32,
    /// How much of a played position's chance comes from the rest of the game, from 0 to 1
    #[arg(long, default_value_t = 0.7)]
    hindsight: f32,
}

pub struct SelfPlay {
    engine: SoccerEngine,
    view: View,
    limits: Limits,
    settings: Settings,
}

impl SelfPlay {
    pub fn new(network: Arc<Network>, view: View, settings: Settings) -> SelfPlay {
        let mut limits = Limits::for_nodes(settings.nodes);
        (limits.lines, limits.memory_mb) = (4, 2);
        SelfPlay { engine: training::engine_with(Some(network), Parameters::default()), view, limits, settings }
    }

    pub fn play_game(&mut self, rng: &mut Rng, samples: &mut Vec<Sample>) {
        let mut game = random_pitch(self.view, rng);
        let random_turns = rng.usize(0..8);
        // For each searched turn, where its position and that position's mirror image are in `samples`.
        let mut played = Vec::new();
        while !game.status().over {
            let first = samples.len();
            // Stray turns lead to the kinds of position that people reach.
            let turn = if played.len() < random_turns || rng.u32(..80) == 0 {
                game.random_turn(&mut |count| rng.usize(..count)).expect("the game is not over")
            } else {
                self.search(&game, rng, samples)
            };
            played.push((samples.len() > first).then_some(first));
            game.play(&turn).expect("the turn is legal");
        }
        for pair in played.windows(2).rev() {
            if let [Some(now), Some(next)] = *pair
                && samples[now].chance.fract() != 0.0
            {
                let surprise = 1.0 - samples[next].chance - samples[now].chance;
                samples[now..now + 2].iter_mut().for_each(|sample| sample.chance += self.settings.hindsight * surprise);
            }
        }
    }

    fn search(&mut self, game: &Soccer, rng: &mut Rng, samples: &mut Vec<Sample>) -> String {
        let advice = self.engine.think(game, &self.limits, &mut |_| {});
        let mut is_root = true;
        // A proof is worth more than the few visits that it took.
        let wanted = |found: Finding| {
            std::mem::take(&mut is_root)
                || rng.u32(..self.settings.sure_visits) < found.visits * (1 + u32::from(found.proved))
        };
        training::harvest(&mut self.engine, wanted, |input, found| {
            samples.push(Sample { input: input.0, chance: found.chance })
        });
        let tempted = advice.lines.iter().map(|line: &Line| (line.win_probability + 0.04 * rng.f32(), line));
        let (_, line) = tempted.max_by(|one, other| one.0.total_cmp(&other.0)).expect("advice has a line");
        line.turns[0].clone()
    }
}

pub fn start(spec: &str) -> anyhow::Result<Soccer> {
    Ok(Soccer::from_spec(&Spec::parse(spec)?)?)
}

/// A starting position of the kind that a view's network plays.
fn random_pitch(view: View, rng: &mut Rng) -> Soccer {
    const OTHER_SIZES: [(usize, usize); 12] =
        [(4, 6), (6, 6), (6, 8), (6, 8), (6, 10), (8, 6), (8, 8), (8, 12), (10, 12), (10, 14), (12, 16), (12, 16)];
    let (width, height, goal) = match view {
        View::Standard => (8, 10, 2),
        View::Window => {
            let (width, height) = match rng.u32(..20) {
                0 => (2 * rng.usize(2..=10), 2 * rng.usize(2..=12)),
                _ => OTHER_SIZES[rng.usize(..OTHER_SIZES.len())],
            };
            (width, height, if rng.u32(..5) == 0 { 2 * rng.usize(1..width / 2) } else { 2 })
        }
    };
    let mut spec = format!("soccer:size={width}x{height},goal={goal}");
    match rng.u32(..32) {
        0..=2 => spec += ",halfway",
        3 => spec += ",goals=2",
        4 => {
            let (left, right, depth) = ((width - goal) / 2 - 1, (width + goal) / 2 + 1, rng.usize(1..=2));
            for (line, edge) in [(0, depth), (height, height - depth)] {
                spec += &format!(",line={left}/{line}-{left}/{edge},line={left}/{edge}-{right}/{edge}");
                spec += &format!(",line={right}/{edge}-{right}/{line}");
            }
        }
        _ => {}
    }
    start(&spec).expect("these markings allow a kick-off")
}
