//! Matches between settings that `quadrille match` cannot reach: other weights and search parameters.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;
use quadrille_amazons::training::{self, Parameters, Weights};
use quadrille_core::{Engine, Limits, Rules};

#[derive(Args)]
pub(crate) struct Duel {
    /// Such as amazons:size=8x8
    game: String,
    /// Settings such as weights=FILE,no-network,nodes=9000,time=50,threads=2,level=5,exploration=30, or "default"
    #[arg(value_parser = Player::parse)]
    first: Player,
    /// The settings of every other seat
    #[arg(value_parser = Player::parse)]
    second: Player,
    /// Each opening is played from every seat
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// Random turns that open each round of games
    #[arg(long, default_value_t = 2)]
    opening_turns: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone)]
struct Player {
    weights: Arc<Weights>,
    parameters: Parameters,
    limits: Limits,
}

impl Player {
    fn parse(text: &str) -> Result<Player> {
        let mut player = Player {
            weights: Weights::built_in(),
            parameters: Parameters::default(),
            limits: Limits::for_nodes(20_000),
        };
        for setting in text.split(',') {
            player.set(setting).with_context(|| format!("bad setting {setting:?}"))?;
        }
        Ok(player)
    }

    fn set(&mut self, setting: &str) -> Result<()> {
        let Player { weights, parameters, limits } = self;
        match setting.split_once('=').unwrap_or((setting, "")) {
            ("default", "") => {}
            ("no-network", "") => Arc::make_mut(weights).models.iter_mut().for_each(|model| model.network_squares = 0),
            ("weights", path) => *weights = Arc::new(crate::read_weights(Path::new(path))?),
            ("nodes", value) => (limits.nodes, limits.time) = (Some(value.parse()?), None),
            ("time", value) => (limits.nodes, limits.time) = (None, Some(Duration::from_millis(value.parse()?))),
            ("level", value) => (limits.nodes, limits.level) = (None, value.parse()?),
            ("threads", value) => limits.threads = value.parse()?,
            ("exploration", value) => parameters.exploration = value.parse()?,
            ("minimax", value) => parameters.minimax = value.parse()?,
            ("second-choice", value) => parameters.second_choice = value.parse()?,
            ("widening", value) => parameters.widening = value.parse()?,
            ("caution", value) => parameters.caution = value.parse()?,
            ("batching", value) => parameters.batching = value.parse()?,
            ("busy-penalty", value) => parameters.busy_penalty = value.parse()?,
            _ => bail!("there is no such setting"),
        }
        Ok(())
    }
}

impl Duel {
    pub(crate) fn run(&self) -> Result<()> {
        let players = [&self.first, &self.second];
        let mut engines = players.map(|player| training::engine(player.weights.clone(), player.parameters));
        let (mut wins, mut margins, mut squares) = (0, 0.0, 0.0);
        let seats = crate::start(&self.game)?.seats();
        let rounds = self.games.div_ceil(seats as u64);
        for round in 0..rounds {
            let mut random = fastrand::Rng::with_seed(self.seed << 32 | round);
            let mut opening = crate::start(&self.game)?;
            for _ in 0..self.opening_turns {
                let turn = opening.random_turn(&mut |choices| random.usize(..choices)).context("the game is over")?;
                opening.play(&turn)?;
            }
            let mut margin = 0.0;
            for first_seat in 0..seats {
                let mut position = opening.clone();
                while let Some(mover) = position.status().to_move.filter(|_| !position.is_separated()) {
                    let player = usize::from(mover.index() != first_seat);
                    let mut limits = players[player].limits.clone();
                    limits.seed = random.u64(..);
                    position.play(&engines[player].think(&position, &limits, &mut |_| ()).turn)?;
                }
                let (leads, _) = training::analyse(&mut engines[0], &position, &players[0].limits, 0);
                let rivals = (0..seats).filter(|&seat| seat != first_seat).map(|seat| leads[seat]);
                // Two leads differ by this many times the turns between their seats.
                let stretch = seats as f64 / (seats - 1) as f64;
                let ahead = f64::from(leads[first_seat] - rivals.fold(f32::MIN, f32::max)) / stretch;
                wins += u64::from(ahead > 0.0);
                margin += ahead / seats as f64;
            }
            (margins, squares) = (margins + margin, squares + margin * margin);
        }
        let (games, rounds) = (seats as u64 * rounds, rounds as f64);
        let (score, margin) = (wins as f64 / games as f64, margins / rounds);
        let score_error = 1.96 * (score * (1.0 - score) / games as f64).sqrt();
        let margin_error = 1.96 * ((squares / rounds - margin * margin) / rounds).sqrt();
        println!(
            "{wins}-{}: {:.1}% ± {:.1}, {:+.0} Elo; ahead by {margin:+.2} ± {margin_error:.2} turns (95% intervals)",
            games - wins,
            100.0 * score,
            100.0 * score_error,
            400.0 * (score / (1.0 - score)).log10()
        );
        Ok(())
    }
}
