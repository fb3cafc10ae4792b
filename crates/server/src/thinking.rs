//! The games whose computers this server is playing right now.

use std::collections::HashSet;

use parking_lot::Mutex;

use crate::limits::{Limited, Tally};

/// Games between computers beyond these wait in the database, until the sweep finds room for them.
const MOST_EXHIBITIONS: usize = 512;
const MOST_EXHIBITIONS_EACH: usize = 128;

pub(crate) struct Thinking {
    pub games: Mutex<HashSet<String>>,
    pub exhibitions: Tally,
}

impl Thinking {
    pub fn new() -> Thinking {
        let exhibitions = Tally::new(MOST_EXHIBITIONS, MOST_EXHIBITIONS_EACH, Limited::Exhibitions);
        Thinking { games: Mutex::default(), exhibitions }
    }

    /// How many stored games between computers may be taken up. Half the places are kept for new ones.
    pub fn room_for_backlog(&self) -> usize {
        (MOST_EXHIBITIONS / 2).saturating_sub(self.exhibitions.total())
    }
}
