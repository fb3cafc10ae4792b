//! What a network is shown of a surveyed position.

use std::sync::{Arc, LazyLock};

use quadrille_core::Seat;
use quadrille_search::Lanes;

use super::flood::{Flood, Plane};
use super::kick_off::KickOff;
use super::network::{Network, POINT_CODES, Picture};
use crate::rules::board::Grid;
use crate::rules::pitch::Pitch;

/// Points along each side of the window.
const WINDOW: usize = 11;

/// Each view has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The whole of the standard pitch, with any markings.
    Standard,
    /// The same in a match of several goals, with the score and the next kick-off. Its odds are those of the match.
    Match,
    /// The points around the ball, on a pitch of any size.
    Window,
}

impl View {
    pub(crate) fn of(pitch: &Pitch) -> View {
        match View::of_next_goal(pitch) {
            View::Standard if pitch.stakes.goals_to_win > 1 => View::Match,
            view => view,
        }
    }

    /// The one whose odds are those of scoring next.
    pub(crate) fn of_next_goal(pitch: &Pitch) -> View {
        if (pitch.width, pitch.height, pitch.goal) == (8, 10, 2) { View::Standard } else { View::Window }
    }

    /// With the network that is built in.
    pub(crate) fn eye(self) -> Eye {
        fn read(bytes: &[u8]) -> Arc<Network> {
            Arc::new(Network::from_bytes(bytes).expect("a built-in network is sound"))
        }
        static STANDARD: LazyLock<Arc<Network>> = LazyLock::new(|| read(include_bytes!("../../networks/standard.bin")));
        static MATCH: LazyLock<Arc<Network>> = LazyLock::new(|| read(include_bytes!("../../networks/match.bin")));
        static WINDOW: LazyLock<Arc<Network>> = LazyLock::new(|| read(include_bytes!("../../networks/window.bin")));
        let network = match self {
            View::Standard => &STANDARD,
            View::Match => &MATCH,
            View::Window => &WINDOW,
        };
        Eye { view: self, network: Arc::clone(network) }
    }
}

/// A view, and a network that has learned it.
#[derive(Clone)]
pub(crate) struct Eye {
    pub view: View,
    pub network: Arc<Network>,
}

/// Takes pictures on one pitch.
pub(crate) struct Camera {
    view: View,
    grid: Grid,
    /// For each point, the summary codes that say where it lies for a mover who attacks upward.
    whereabouts: Vec<[u8; 3]>,
}

impl Camera {
    pub fn new(pitch: &Pitch, view: View) -> Camera {
        let grid = Grid::new(pitch.width, pitch.height);
        let (height, (near_post, far_post)) = (pitch.height as i32, pitch.posts());
        let whereabouts = |point| {
            let (x, y) = grid.coordinates(point);
            let beside_goal = (x - x.clamp(near_post, far_post)).clamp(-3, 3) + 3;
            let from_goal = |rows: i32| rows.clamp(0, 7) * 7 + beside_goal;
            [from_goal(height - y), from_goal(y), (y + 1) * 24 / (height + 2)].map(|code| code as u8)
        };
        Camera { view, grid, whereabouts: (0..grid.points()).map(whereabouts).collect() }
    }

    /// The position in one lane of a survey, as its mover sees it.
    #[inline(always)]
    pub fn picture<L: Lanes, const WORDS: usize>(
        &self,
        flood: &Flood<WORDS>,
        lane: usize,
        ball: usize,
        mover: Seat,
        kick_off: Option<KickOff>,
    ) -> Picture {
        // Seat 2 sees the pitch turned half round, where each direction is its opposite.
        let reversed = mover == Seat::SECOND;
        let free = &flood.free[if reversed { 4 } else { 0 }..][..4];
        let (degree, class) = (&flood.degree, &flood.class);
        let sources = [
            &degree[0], &degree[1], &degree[2], &class[0], &class[1], &class[2], &free[0], &free[1], &free[2], &free[3],
        ];
        let (mut planes, points) = match self.view {
            View::Standard | View::Match => (
                sources.map(|plane| u128::from(plane[0].0[lane]) | u128::from(plane[1].0[lane]) << 64),
                self.grid.points(),
            ),
            View::Window => (self.window::<L, WORDS>(&sources, lane, ball), WINDOW * WINDOW),
        };
        // What the ball can never reach has no bearing on the game, so all of it looks alike.
        let reached = planes[3] | planes[4] | planes[5] | kick_off.as_ref().map_or(0, |kick_off| kick_off.reached);
        let shift = if reversed { (128 - points) % 64 } else { 0 };
        for (index, plane) in planes.iter_mut().enumerate() {
            *plane = ((if index < 6 { *plane } else { !*plane } & reached) << shift).to_le();
        }
        let ball = if reversed { self.grid.points() - 1 - ball } else { ball };
        let goal_turns = [mover, mover.opponent()].map(|seat| flood.goal_turn[seat.index()].0[lane]);
        // The whole pitch shows where the ball is, and leaves one more slot unused.
        let [from_target, from_own, along] = self.whereabouts[ball];
        let others = kick_off.map_or([0, from_target, from_own, along], |kick_off| kick_off.codes);
        Picture { planes, reversed, summary: summary(goal_turns, others) }
    }

    /// Cuts the points around the ball out of all planes at once, a plane in each lane.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "a part is the same place in several arrays")]
    fn window<L: Lanes, const WORDS: usize>(
        &self,
        sources: &[&Plane<WORDS>; 10],
        lane: usize,
        ball: usize,
    ) -> [u128; 10] {
        const HALF: usize = WINDOW / 2;
        let columns = self.grid.columns;
        let (row, column) = (ball / columns, ball % columns);
        let (left, right) = (column.saturating_sub(HALF), (column + HALF).min(columns - 1));
        let (mut words, mut halves, mut loaded) = ([[0u64; 16]; 2], [[L::splat(0); 10]; 2], usize::MAX);
        for source_row in row.saturating_sub(HALF)..self.grid.rows.min(row + HALF + 1) {
            let first = source_row * columns + left;
            if first / 64 != loaded {
                loaded = first / 64;
                for (plane, source) in sources.iter().enumerate() {
                    words[0][plane] = source[loaded].0[lane];
                    words[1][plane] = source[(loaded + 1).min(WORDS - 1)].0[lane];
                }
            }
            let (start, slot) = (first as u32 % 64, ((source_row + HALF - row) * WINDOW + left + HALF - column) as u32);
            for part in 0..sources.len().div_ceil(L::COUNT) {
                let above = L::load(&words[1], part).shift_up(1).shift_up(63 - start);
                let bits =
                    L::load(&words[0], part).shift_down(start).or(above).and(L::splat((2 << (right - left)) - 1));
                if slot < 64 {
                    halves[0][part] = halves[0][part].or(bits.shift_up(slot));
                    halves[1][part] = bits.shift_down(1).shift_down(63 - slot);
                } else {
                    halves[1][part] = halves[1][part].or(bits.shift_up(slot % 64));
                }
            }
        }
        let [low, high] = [0, 1].map(|half| bytemuck::cast_slice::<L, u64>(&halves[half]));
        std::array::from_fn(|plane| u128::from(low[plane]) | u128::from(high[plane]) << 64)
    }
}

/// The codes of the last eight slots: how far the goals are, among four others. A window's last point is in the first.
#[inline(always)]
fn summary([attack, defence]: [u64; 2], others: [u8; 4]) -> u64 {
    let both = attack.min(6) * 7 + defence.min(6);
    let lead = if attack == 0 || defence == 0 { 0 } else { (defence + 10).saturating_sub(attack).clamp(1, 19) };
    let [attack, defence] = [attack, defence].map(|turns| turns.min(16));
    debug_assert!(both < POINT_CODES as u64);
    u64::from_le_bytes([
        others[0],
        both as u8,
        attack as u8,
        defence as u8,
        lead as u8,
        others[1],
        others[2],
        others[3],
    ])
}
