//! The table of proved results, which all threads share.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::rules::board::Key;

/// Results by position. An entry is 56 bits of hash, 7 of the work that it saves, and whether the mover wins.
#[derive(Debug, Default)]
pub(crate) struct Proofs(Vec<[AtomicU64; 4]>);

impl Proofs {
    pub(crate) const ENTRY_BYTES: usize = size_of::<AtomicU64>();

    pub(crate) fn new(entries: usize) -> Proofs {
        Proofs((0..entries.div_ceil(4).max(1)).map(|_| Default::default()).collect())
    }

    pub(crate) fn entries(&self) -> usize {
        4 * self.0.len()
    }

    pub(super) fn get(&self, key: Key) -> Option<bool> {
        let mut entries = self.0[key.slot(self.0.len())].iter().map(|entry| entry.load(Ordering::Relaxed));
        entries.find(|&entry| entry != 0 && entry >> 8 == key.check >> 8).map(|entry| entry & 1 != 0)
    }

    pub(super) fn put(&self, key: Key, wins: bool, work: u64) {
        let cheapest = self.0[key.slot(self.0.len())].iter().min_by_key(|entry| entry.load(Ordering::Relaxed) as u8);
        let entry = key.check & !0xff | u64::from((work + 2).ilog2()) << 1 | u64::from(wins);
        cheapest.inspect(|cheapest| cheapest.store(entry, Ordering::Relaxed));
    }
}
