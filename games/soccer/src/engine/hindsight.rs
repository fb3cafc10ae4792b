//! What a search learns about its network's mistakes.
//!
//! A tangle has countless turns that are nearly alike, and the network misjudges them alike. So what one of them
//! turns out to be worth corrects the first impression of the others.

use super::turns::scramble;
use super::value;
use crate::rules::play::Play;

/// The log-odds that a unit of an impression stands for.
const ODDS_STEP: f32 = 1.0 / 2048.0;
const KINDS: usize = 1 << 15;
/// The log-odds by which an error moves for a surprise of 1 in value.
const RATE: f32 = 0.55;
const LARGEST_ERROR: f32 = 3.0;

/// How a turn looked before it was searched.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Impression {
    odds: i16,
    /// Shared by turns that leave the same points fresh and the ball in the same place, and by those with the same start
    /// and end.
    kinds: [u16; 2],
    /// How much the search cares to try it, in 256ths. It is 0 where there is no impression.
    appeal: u16,
}

impl Impression {
    pub fn exists(self) -> bool {
        self.appeal != 0
    }

    fn odds(self) -> f32 {
        f32::from(self.odds) * ODDS_STEP
    }

    pub fn appeal(self) -> f32 {
        if self.exists() { f32::from(self.appeal) / 256.0 } else { 1.0 }
    }

    pub fn is_like(self, other: Impression) -> bool {
        other.exists() && self.kinds[0] == other.kinds[0]
    }
}

/// What the impressions of one position's turns have in common.
pub(crate) struct Situation([u64; 2]);

impl Situation {
    pub fn of(play: &Play) -> Situation {
        let [first, second] = play.standing.score.map(u64::from);
        let standing = (first << 8 | second) << 1 | play.standing.mover.index() as u64;
        let fresh = play.board.fresh_words().fold(standing, |hash, word| scramble(hash) ^ word);
        Situation([fresh, standing << 16 | play.board.ball as u64].map(scramble))
    }

    /// For a turn with these log-odds, after which the opponent can bounce off so many points.
    pub fn impression(&self, odds: f32, end: usize, bounces: u32) -> Impression {
        // A larger tangle costs more to search, and leaves the network less sure than it says.
        let size = value::rough_log2((3 + bounces) as f32 / 10.0);
        let (appeal, odds) = (value::rough_exp2(-0.35 * size), odds * (1.0 - 0.06 * size));
        Impression {
            odds: (odds / ODDS_STEP) as i16,
            kinds: self.0.map(|hash| (scramble(hash ^ end as u64) as usize % KINDS) as u16),
            appeal: (256.0 * appeal) as u16,
        }
    }
}

/// For each kind of turn, by how much its log-odds were lately found to be off.
pub(crate) struct Hindsight(Box<[f32; KINDS]>);

impl Hindsight {
    pub fn new() -> Hindsight {
        Hindsight(bytemuck::zeroed_box())
    }

    pub fn forget(&mut self) {
        self.0.fill(0.0);
    }

    /// Takes in what a turn is now thought to be worth.
    pub fn learn(&mut self, impression: Impression, value: f32) {
        for kind in impression.kinds {
            let error = &mut self.0[usize::from(kind) % KINDS];
            let surprise = value.clamp(-1.0, 1.0) - value::from_odds(impression.odds() + *error);
            *error = (*error + RATE * surprise).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        }
    }

    /// What to expect of a turn that has not been searched, trusting this share of its kinds' errors.
    pub fn value(&self, impression: Impression, trust: f32) -> f32 {
        let [near, far] = impression.kinds.map(|kind| self.0[usize::from(kind) % KINDS]);
        value::from_odds(impression.odds() + trust * (near + far))
    }
}
