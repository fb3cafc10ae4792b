//! The steps made so far.

use std::sync::Arc;

use super::Kick;

const CHUNK: usize = 128;

/// Positions are cloned for every turn, so they share all but the latest steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    chunks: Arc<Vec<Arc<[Kick]>>>,
    /// Never empty after the first step.
    latest: Vec<Kick>,
}

impl Trail {
    pub fn push(&mut self, kick: Kick) {
        if self.latest.len() == CHUNK {
            Arc::make_mut(&mut self.chunks).push(std::mem::take(&mut self.latest).into());
        }
        self.latest.push(kick);
    }

    pub fn last(&self) -> Option<&Kick> {
        self.latest.last()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Kick> {
        self.chunks.iter().flat_map(|chunk| chunk.iter()).chain(&self.latest)
    }
}
