//! Levels 1 to 9: fixed amounts of work, and at the low end a player who overlooks things.

use quadrille_core::{Level, Seat};

use super::judge::Verdict;
use super::lines::{self, Candidate};
use super::race::Race;
use super::ranking::Ranking;
use super::turns::scramble;
use super::value;
use super::view::View;
use crate::rules::board::{Board, Direction};
use crate::rules::pitch::Pitch;
use crate::rules::play::Play;

pub(crate) enum Effort {
    /// Looks at its own turns only.
    Glance(Glance),
    /// Searches this many nodes.
    Nodes(u64),
    Full,
}

pub(crate) fn effort(level: Level, pitch: &Pitch) -> Effort {
    // Each level keeps the strength that people know it by on every pitch.
    let nodes = |standard, small, large| {
        Effort::Nodes(match View::of_next_goal(pitch) {
            View::Window if pitch.width * pitch.height > 120 => large,
            View::Window => small,
            _ => standard,
        })
    };
    let glance = |turns, sight, insight, blur| Effort::Glance(Glance { turns, sight, insight, blur });
    match level.number() {
        1 => glance(10, 1, 0.08, 0.45),
        2 => glance(10, 2, 0.08, 0.45),
        3 => glance(12, 3, 0.12, 0.45),
        4 => glance(17, 4, 0.2, 0.42),
        5 => glance(28, 5, 0.4, 0.4),
        6 => glance(64, 10, 0.75, 0.3),
        7 => nodes(180, 170, 170),
        8 => nodes(1_500, 700, 700),
        9 => nodes(8_000, 5_000, 2_000),
        _ => Effort::Full,
    }
}

/// How much a weak player notices.
pub(crate) struct Glance {
    /// It considers about this many of its shortest turns.
    turns: usize,
    /// It sees a way into a goal, for either side, only if it has at most this many steps.
    sight: usize,
    /// How far it trusts the evaluation, from 0 to 1. For the rest it just heads for the goal.
    insight: f32,
    /// How far, in log-odds, its impression of a position can be off.
    blur: f32,
}

impl Glance {
    /// The turns that this player considers, best first as it sees them. It thinks only of the next goal.
    pub fn candidates(&self, ranking: &mut Ranking, play: &Play, seed: u64) -> Vec<Candidate> {
        let (board, mover) = (&play.board, play.standing.mover);
        let goal = |way| Candidate::of(way, value::WIN);
        let mut candidates = match self.spots_goal(board, mover) {
            Some(way) => vec![goal(way)],
            None => self.impressions(ranking, play, seed),
        };
        if candidates.is_empty() {
            candidates.push(board.shot(mover).map_or_else(|| lines::last_resort(play, true), goal));
        }
        let race = Race::from(play);
        for candidate in &mut candidates {
            let ends_game = candidate.value == value::WIN && play.is_match_point(mover);
            if !play.next_goal_wins() && !ends_game {
                let next_goal = candidate.value.clamp(-1.0, 1.0);
                candidate.value = race.estimate(&play.standing, play.most_kick_offs(), next_goal);
            }
        }
        candidates
    }

    /// A way to score that this player notices.
    fn spots_goal(&self, board: &Board, seat: Seat) -> Option<Vec<Direction>> {
        board.shot(seat).filter(|way| way.len() <= self.sight)
    }

    fn impressions(&self, ranking: &mut Ranking, play: &Play, seed: u64) -> Vec<Candidate> {
        let (board, mover, turns) = (&play.board, play.standing.mover, &mut ranking.turns);
        if !turns.generate(board, self.turns) && turns.listed().is_empty() {
            turns.cover_every_end(board);
        }
        let mut verdicts = Vec::new();
        ranking.judge.judge(play, turns, turns.listed(), mover.opponent(), &mut verdicts);
        let mood = board.free.iter().fold(seed, |mood, &free| scramble(mood ^ u64::from(free)));
        let impression = |(&id, verdict)| {
            let steps = turns.steps(id);
            let mut after = board.clone();
            steps.iter().for_each(|&step| after.kick(step));
            let progress = 2.0 * advance(board, after.ball, mover);
            let odds = match verdict {
                Verdict::Scores if self.spots_goal(&after, mover.opponent()).is_some() => -10.0,
                Verdict::Scores => progress - self.insight,
                Verdict::Trapped => progress + 10.0 * self.insight,
                Verdict::Odds(odds, _) => progress + self.insight * (-odds - progress),
            };
            let error = f32::from(scramble(mood ^ u64::from(id)) as i16) / f32::from(i16::MAX);
            Candidate::of(steps, value::from_odds(odds + self.blur * error))
        };
        let mut candidates: Vec<_> = turns.listed().iter().zip(verdicts).map(impression).collect();
        candidates.sort_by(|one, other| other.value.total_cmp(&one.value));
        candidates
    }
}

/// How far up the pitch a point is for a seat, from -1 in its own goal to 1 in the other.
fn advance(board: &Board, point: usize, seat: Seat) -> f32 {
    let middle = (board.grid.rows / 2) as f32;
    let upward = ((point / board.grid.columns) as f32 - middle) / middle;
    if seat == Seat::FIRST { upward } else { -upward }
}
