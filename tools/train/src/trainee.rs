//! What a game tells the trainer.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use fastrand::Rng;
use quadrille_games::{Computer, Game, Seat};

use crate::network::{Network, Sample, Shape};

/// A game whose engine has networks. The value holds the game's own flags for self-play.
pub trait Trainee: clap::Args + Sync + 'static {
    /// All that the engine reads from one file.
    type Weights: Clone + Send + Sync;
    /// The search's tunable numbers.
    type Parameters: Copy + Default + Send + Sync;

    /// The name that starts the game's specs.
    const NAME: &str;
    /// How many networks a file holds. Each has samples of its own.
    const NETWORKS: usize;
    const DEFAULTS: Defaults;

    fn shape(number: usize) -> Shape;

    fn shapes() -> Vec<Shape> {
        (0..Self::NETWORKS).map(Self::shape).collect()
    }

    /// What the first round of a run from scratch plays with.
    fn untrained() -> Self::Weights;

    fn from_bytes(bytes: &[u8]) -> Result<Self::Weights>;

    fn to_bytes(weights: &Self::Weights) -> Vec<u8>;

    /// Copies the network with this number out of the weights. Parts that are untrained there stay as they are.
    fn import(weights: &Self::Weights, number: usize, network: &mut Network);

    /// The inverse of [`Trainee::import`].
    fn export(network: &Network, number: usize, weights: &mut Self::Weights);

    /// Plays one game against itself, and gives the samples, each with the number of its network.
    fn play(&self, weights: &Arc<Self::Weights>, nodes: u64, rng: &mut Rng) -> Result<Vec<(usize, Sample)>>;

    /// Applies one of a player's settings, or says that it is none of this game's.
    fn set(engine: &mut Setup<Self>, key: &str, value: &str) -> Result<bool>;

    fn computer(engine: &Setup<Self>) -> Computer;

    /// By how many turns a seat won a finished game, if the game has such a measure.
    fn margin(_game: &Game, _seat: Seat) -> Option<f64> {
        None
    }

    fn read(path: &Path) -> Result<Self::Weights> {
        let read = || Self::from_bytes(&std::fs::read(path)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}

/// The defaults of the flags of `learn`, as they would be typed.
pub struct Defaults {
    pub games: &'static str,
    pub nodes: &'static str,
    pub remember: &'static str,
    pub replay: &'static str,
    pub batch: &'static str,
    pub rate: &'static str,
}

/// An engine that may differ from the built-in one.
pub struct Setup<T: Trainee> {
    /// `None` for the built-in weights.
    pub weights: Option<Arc<T::Weights>>,
    pub parameters: T::Parameters,
}
