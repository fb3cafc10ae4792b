//! What each turn is worth in a match that goes on after the next goal.

use super::judge::Verdict;
use super::race::Race;
use super::turns::{TurnId, Turns};
use super::value;
use crate::rules::board::Direction;
use crate::rules::play::Play;

/// The merit of a turn that is proved to win the game. Its negative is proved to lose.
pub(crate) const WON: f32 = f32::INFINITY;

/// Whether a turn that ends here gives the opponent a goal, or the game.
pub(crate) fn concedes(play: &Play, end: usize) -> bool {
    !play.board.is_fresh(end) && play.board.grid.scorer_at(end) != Some(play.standing.mover)
}

/// A position with its turns listed.
pub(crate) struct Contest<'a> {
    pub play: &'a Play,
    pub turns: &'a Turns,
    pub race: &'a Race,
}

impl Contest<'_> {
    /// For a turn that ends on a fresh point, from the verdict on the opponent's position there.
    pub fn merit(&self, id: TurnId, verdict: Verdict) -> f32 {
        let (standing, grid) = (&self.play.standing, &self.play.board.grid);
        let next_goal = match verdict {
            Verdict::Scores if self.play.is_match_point(standing.mover.opponent()) => return -WON,
            Verdict::Trapped if self.play.is_match_point(standing.mover) => return WON,
            Verdict::Scores => -1.0,
            Verdict::Trapped => 1.0,
            Verdict::Odds(odds, _) => value::from_odds(-odds),
        };
        let at_centre =
            |&(end, step): &(usize, Direction)| [end, grid.neighbour(end, step.opposite())].contains(&grid.centre());
        let kick_offs = self.play.most_kick_offs() - self.turns.segments(id).filter(at_centre).count();
        self.race.estimate(standing, kick_offs, next_goal)
    }

    /// For a turn that ends in a goal or a dead end, which is played out on `trial`.
    pub fn merit_of_goal(&self, id: TurnId, trial: &mut Play) -> f32 {
        let mover = self.play.standing.mover;
        trial.reset_to(self.play);
        self.turns.steps(id).into_iter().for_each(|step| _ = trial.step(step));
        let won_by = |winner| if winner == mover { WON } else { -WON };
        match trial.standing.result {
            Some((winner, _)) => winner.map_or(0.0, won_by),
            None if trial.winning_shot().is_some() => won_by(trial.standing.mover),
            None => self.race.at_kick_off(mover, trial.standing.score, trial.most_kick_offs()),
        }
    }
}
