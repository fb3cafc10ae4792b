//! What each turn is worth in a match that goes on after the next goal.

use super::judge::{Judge, Verdict};
use super::race::Race;
use super::turns::{NO_STEPS, TurnId, Turns};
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
    /// Turns the odds of the next goal into a value. There is none where the judge's odds are the match's.
    pub race: Option<&'a Race>,
}

/// Room for playing out a goal.
pub(crate) struct Trial {
    play: Play,
    turns: Turns,
    verdicts: Vec<Verdict>,
}

impl Trial {
    pub fn new(play: &Play) -> Trial {
        Trial { play: play.clone(), turns: Turns::default(), verdicts: Vec::new() }
    }

    /// For the side that kicks off, by a judge of whole matches.
    fn merit_of_kick_off(&mut self, judge: &mut dyn Judge) -> f32 {
        self.turns.start(&self.play.board);
        self.verdicts.clear();
        judge.judge(&self.play, &self.turns, &[NO_STEPS], self.play.standing.mover, &mut self.verdicts);
        merit_in_match(self.verdicts[0])
    }
}

fn merit_in_match(verdict: Verdict) -> f32 {
    match verdict {
        Verdict::Scores => WON,
        Verdict::Trapped => -WON,
        Verdict::Odds(odds, _) => value::from_odds(odds),
    }
}

impl Contest<'_> {
    /// For a turn that ends on a fresh point, from the verdict on the opponent's position there.
    pub fn merit(&self, id: TurnId, verdict: Verdict) -> f32 {
        let Some(race) = self.race else { return -merit_in_match(verdict) };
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
        race.estimate(standing, kick_offs, next_goal)
    }

    /// For a turn that ends in a goal or a dead end.
    pub fn merit_of_goal(&self, id: TurnId, trial: &mut Trial, judge: &mut dyn Judge) -> f32 {
        let (mover, after) = (self.play.standing.mover, &mut trial.play);
        after.reset_to(self.play);
        self.turns.steps(id).into_iter().for_each(|step| _ = after.step(step));
        let sign = |seat| if seat == mover { 1.0 } else { -1.0 };
        match (after.standing.result, self.race) {
            (Some((winner, _)), _) => winner.map_or(0.0, |winner| sign(winner) * WON),
            (None, None) => sign(after.standing.mover) * trial.merit_of_kick_off(judge),
            _ if after.winning_shot().is_some() => sign(after.standing.mover) * WON,
            (None, Some(race)) => race.at_kick_off(mover, after.standing.score, after.most_kick_offs()),
        }
    }
}
