//! A run's folder: its checkpoint, the samples that it remembers, and the weights for the engine.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::network::{Network, Sample, Shape};

/// The samples of the latest rounds: by round, for each network.
pub type Replay = BTreeMap<u32, Vec<Vec<Sample>>>;

/// With the [`Replay`], all that a run needs to go on.
#[derive(Deserialize, Serialize)]
pub struct Checkpoint {
    pub shapes: Vec<Shape>,
    /// How many are over.
    pub rounds: u32,
    /// The engine's file.
    pub weights: Vec<u8>,
    /// Each is made once there are samples for it.
    pub networks: Vec<Option<Network>>,
}

pub struct Folder {
    path: PathBuf,
    /// The samples of the rounds up to this one are written.
    saved_round: u32,
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Folder> {
        let lock = fs::create_dir_all(path.join("samples")).and_then(|()| File::create(path.join("lock")));
        let lock = lock.with_context(|| format!("cannot write in {}", path.display()))?;
        lock.try_lock().with_context(|| format!("another run is using {}", path.display()))?;
        Ok(Folder { path: path.into(), saved_round: 0, _lock: lock })
    }

    /// What was saved last, if anything was.
    pub fn resume(&mut self) -> Result<Option<(Checkpoint, Replay)>> {
        if !self.checkpoint().exists() {
            return Ok(None);
        }
        let (checkpoint, rounds): (Checkpoint, Vec<u32>) = files::load(&self.checkpoint())?;
        let replay = rounds.into_par_iter().map(|round| Ok((round, files::load(&self.samples(round))?)));
        let replay = replay.collect::<Result<_>>()?;
        self.saved_round = checkpoint.rounds;
        Ok(Some((checkpoint, replay)))
    }

    /// The checkpoint is replaced after the samples that it needs are written, and before any are removed.
    pub fn save(&mut self, checkpoint: &Checkpoint, replay: &Replay) -> Result<()> {
        let unsaved = replay.par_iter().filter(|(round, _)| **round > self.saved_round);
        unsaved.try_for_each(|(round, samples)| files::save(&self.samples(*round), samples))?;
        files::save(&self.checkpoint(), &(checkpoint, Vec::from_iter(replay.keys())))?;
        self.saved_round = checkpoint.rounds;
        files::replace(&self.path.join("network.bin"), &checkpoint.weights)?;
        let forgotten = 1..replay.keys().next().copied().unwrap_or(1);
        for path in forgotten.map(|round| self.samples(round)).filter(|path| path.exists()) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }

    fn checkpoint(&self) -> PathBuf {
        self.path.join("checkpoint.bin")
    }

    fn samples(&self, round: u32) -> PathBuf {
        self.path.join(format!("samples/{round}.bin"))
    }
}
