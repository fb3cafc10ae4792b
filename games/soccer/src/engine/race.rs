//! What the next goal is worth in a match of several goals.

use std::sync::OnceLock;

use quadrille_core::Seat;

use crate::rules::play::{Play, Standing};

/// Every kick-off uses up a segment at the centre.
const MOST_KICK_OFFS: usize = 8;
/// The goals that one side can still score: one from each kick-off, and one from the ball in play.
const GOALS_AHEAD: usize = MOST_KICK_OFFS + 2;
/// The value of a match that is as good as won. Proofs lie beyond it.
const SURE: f32 = 0.998;
/// The value of the smallest lead when no kick-off is left. A larger one is worth more, so that a goal always counts.
const LAST_LEAD: f32 = 0.8;

/// For the first seat, just after a goal: by the centre's free segments and each seat's further goals.
type Values = [[[f32; GOALS_AHEAD]; GOALS_AHEAD]; MOST_KICK_OFFS + 1];

/// Estimates for the scores that can follow from one position, with every later goal at even odds.
pub(crate) struct Race {
    score: [u8; 2],
    goals_to_win: f32,
    /// Filled when first read, which a game of one goal never does.
    values: OnceLock<Values>,
}

impl Race {
    pub fn from(play: &Play) -> Race {
        Race { score: play.standing.score, goals_to_win: play.stakes.goals_to_win.into(), values: OnceLock::new() }
    }

    fn values(&self) -> Values {
        let Race { score, goals_to_win, .. } = *self;
        let mut values = [[[0.0; GOALS_AHEAD]; GOALS_AHEAD]; MOST_KICK_OFFS + 1];
        for kick_offs in 0..=MOST_KICK_OFFS {
            for (first, second) in (0..GOALS_AHEAD).flat_map(|first| (0..GOALS_AHEAD).map(move |it| (first, it))) {
                let goals = [f32::from(score[0]) + first as f32, f32::from(score[1]) + second as f32];
                let lead = goals[0] - goals[1];
                values[kick_offs][first][second] = if goals[0].max(goals[1]) >= goals_to_win {
                    SURE.copysign(lead)
                } else if kick_offs > 0 && first.max(second) + 1 < GOALS_AHEAD {
                    let later = &values[kick_offs - 1];
                    (later[first + 1][second] + later[first][second + 1]) / 2.0
                } else if lead == 0.0 {
                    0.0
                } else {
                    (SURE - (SURE - LAST_LEAD) / lead.abs()).copysign(lead)
                };
            }
        }
        values
    }

    /// A seat's value just after the goal that made this score.
    pub fn at_kick_off(&self, seat: Seat, score: [u8; 2], kick_offs: usize) -> f32 {
        let [first, second] = [0, 1].map(|index| usize::from(score[index] - self.score[index]));
        let value = self.values.get_or_init(|| self.values())[kick_offs][first][second];
        if seat == Seat::FIRST { value } else { -value }
    }

    /// The mover's value in the match, from its value in a game that the next goal decides.
    pub fn estimate(&self, standing: &Standing, kick_offs: usize, next_goal: f32) -> f32 {
        let [scores, concedes] = [standing.mover, standing.mover.opponent()].map(|scorer| {
            let mut score = standing.score;
            score[scorer.index()] += 1;
            self.at_kick_off(standing.mover, score, kick_offs)
        });
        (scores + concedes + next_goal * (scores - concedes)) / 2.0
    }

    /// How much the next goal matters, from almost 0 to 1 where it decides the match.
    pub fn swing(&self, play: &Play) -> f32 {
        const LEAST: f32 = 0.02;
        if play.next_goal_wins() {
            return 1.0;
        }
        let estimate = |next_goal| self.estimate(&play.standing, play.most_kick_offs(), next_goal);
        (estimate(1.0) - estimate(0.0)).max(LEAST)
    }
}
