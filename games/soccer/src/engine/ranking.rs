//! A position's turns, each with its merit for the mover.

use std::ops::Range;

use quadrille_search::VectorPath;

use super::contest::{Contest, Trial, WON};
use super::judge::{Judge, Verdict, judge_for};
use super::race::Race;
use super::turns::{TurnId, Turns};
use super::view::{Eye, View};
use crate::Soccer;
use crate::rules::play::Play;

/// A turn that does not lose at once.
#[derive(Clone, Copy)]
pub(crate) struct Ranked {
    /// Log-odds where the next goal wins, else a value.
    pub merit: f32,
    pub id: TurnId,
    /// The points that the opponent can then bounce off.
    pub bounces: u32,
}

pub(crate) struct Ranking {
    pub turns: Turns,
    pub judge: Box<dyn Judge>,
    pub ranked: Vec<Ranked>,
    /// For each point, the least [`sort_key`] of the turns that end there.
    best_by_end: Vec<i64>,
    order: Vec<i64>,
    trial: Trial,
    view: View,
    verdicts: Vec<Verdict>,
}

impl Ranking {
    pub fn new(game: &Soccer, eye: &Eye) -> Ranking {
        let judge = judge_for(game, eye, VectorPath::in_use());
        let (trial, best_by_end) = (Trial::new(&game.play), vec![i64::MAX; game.play.board.grid.points()]);
        Ranking {
            turns: Turns::default(),
            judge,
            ranked: Vec::new(),
            best_by_end,
            order: Vec::new(),
            trial,
            view: eye.view,
            verdicts: Vec::new(),
        }
    }

    /// Starts afresh with about `most` turns at most, none of them ranked, and says whether those are all.
    /// The mover must have no winning goal in reach.
    pub fn list(&mut self, play: &Play, most: usize) -> bool {
        self.ranked.clear();
        self.turns.with_goals = !play.next_goal_wins();
        self.turns.generate(&play.board, most)
    }

    /// Ranks the turns at these places in the list.
    pub fn rank(&mut self, play: &Play, race: &Race, places: Range<usize>) {
        let (turns, next) = (&self.turns, play.standing.mover.opponent());
        let ids = &turns.listed()[places];
        self.verdicts.clear();
        if turns.with_goals {
            let (open, goals): (Vec<_>, Vec<_>) = ids.iter().partition(|&&id| play.board.is_fresh(turns.end(id)));
            self.judge.judge(play, turns, &open, next, &mut self.verdicts);
            let contest = Contest { play, turns, race: (self.view != View::Match).then_some(race) };
            let open = open.iter().zip(&self.verdicts).map(|(&id, &verdict)| {
                let bounces = if let Verdict::Odds(_, bounces) = verdict { bounces } else { 0 };
                Ranked { merit: contest.merit(id, verdict), id, bounces }
            });
            let goals = goals.iter().map(|&id| {
                let merit = contest.merit_of_goal(id, &mut self.trial, &mut *self.judge);
                Ranked { merit, id, bounces: 0 }
            });
            return self.ranked.extend(open.chain(goals).filter(|turn| turn.merit != -WON));
        }
        self.judge.judge(play, turns, ids, next, &mut self.verdicts);
        self.ranked.extend(self.verdicts.iter().zip(ids).filter_map(|(&verdict, &id)| match verdict {
            Verdict::Scores => None,
            Verdict::Trapped => Some(Ranked { merit: WON, id, bounces: 0 }),
            Verdict::Odds(odds, bounces) => Some(Ranked { merit: -odds, id, bounces }),
        }));
    }

    /// Takes some merit from all but the best turn to each point, and keeps the `wanted` best, in order.
    pub fn keep_best(&mut self, penalty: f32, wanted: usize) {
        let Ranking { ranked, best_by_end, order, turns, .. } = self;
        order.clear();
        for (turn, place) in ranked.iter().zip(0..) {
            let best = &mut best_by_end[turns.end(turn.id)];
            *best = sort_key(turn.merit, place).min(*best);
        }
        for (turn, place) in ranked.iter_mut().zip(0..) {
            let is_best = best_by_end[turns.end(turn.id)] as u32 == place;
            turn.merit -= std::hint::select_unpredictable(is_best, 0.0, penalty);
            order.push(sort_key(turn.merit, place));
        }
        best_by_end.fill(i64::MAX);
        if wanted < order.len() {
            order.select_nth_unstable(wanted);
            order.truncate(wanted);
        }
        order.sort_unstable();
        let all = ranked.len();
        order.iter().for_each(|&key| ranked.push(ranked[key as u32 as usize]));
        ranked.drain(..all);
    }
}

/// Lower for a higher merit, then for an earlier place.
fn sort_key(merit: f32, place: u32) -> i64 {
    let bits = merit.to_bits() as i32;
    i64::from(!(bits ^ (bits >> 31) & i32::MAX)) << 32 | i64::from(place)
}
