//! Many games at once.

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;

/// Plays games on all threads. Each has a generator of its own, so the results do not depend on how many there are.
pub fn play_games<T: Send>(games: u32, rng: &mut Rng, play: impl Fn(&mut Rng) -> Result<T> + Sync) -> Result<Vec<T>> {
    let generators: Vec<Rng> = (0..games).map(|_| rng.fork()).collect();
    // Games differ much in length, so threads take them one at a time.
    generators.into_par_iter().with_max_len(1).map(|mut rng| play(&mut rng)).collect()
}
