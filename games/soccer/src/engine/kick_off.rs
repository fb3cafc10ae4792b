//! What a network is told of the rest of a match: the score, and how play would go on from the centre.

use quadrille_core::Seat;

use super::flood::{Flood, Plane};
use crate::rules::play::Play;

pub(crate) struct KickOff {
    /// The points that the ball could ever reach from the centre.
    pub reached: u128,
    /// For four summary slots.
    pub codes: [u8; 4],
}

impl KickOff {
    /// From one lane of a survey that starts at the centre of a pitch of at most 128 points.
    #[inline(always)]
    pub fn seen_by<const WORDS: usize>(mover: Seat, play: &Play, flood: &Flood<WORDS>, lane: usize) -> KickOff {
        let points = |plane: &Plane<WORDS>| u128::from(plane[0].0[lane]) | u128::from(plane[1].0[lane]) << 64;
        let centre = play.board.grid.centre();
        let at_centre = |bit: usize| (flood.degree[bit][centre / 64].0[lane] >> (centre % 64) & 1) << bit;
        let kick_offs = (at_centre(0) | at_centre(1) | at_centre(2)) as u8;

        let seats = [mover, mover.opponent()];
        let [own, rival] = seats.map(|seat| play.standing.score[seat.index()]);
        // From 0 for `most` or more goals behind, to twice that for as many ahead.
        let lead = |most: u8| (own + most).saturating_sub(rival).min(2 * most);
        let leader_needs = (play.stakes.goals_to_win - own.max(rival)).min(4);
        let [attack, defence] = seats.map(|seat| flood.goal_turn[seat.index()].0[lane].min(6) as u8);
        let has_exit = u8::from(flood.exits.0[lane] != 0);
        KickOff {
            reached: points(&flood.class[0]) | points(&flood.class[1]) | points(&flood.class[2]),
            codes: [
                lead(3) * 8 + 4 * u8::from(play.stakes.stuck_costs_goal) + leader_needs - 1,
                lead(3) * 8 + kick_offs,
                attack * 7 + defence,
                ((lead(1) * 3 + attack.min(2)) * 3 + defence.min(2)) * 2 + has_exit,
            ],
        }
    }
}
