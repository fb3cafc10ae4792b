//! The standings of a match.

use std::collections::HashMap;
use std::time::Duration;

use serde::Serialize;

use super::rating::Rounds;
use super::{Forfeit, GameReport, Match, SprtState};

/// What a player's turns took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// How many it answered.
    pub turns: u64,
    /// From the referee's question to the answer.
    pub mean_ms: f64,
    /// The slowest answer.
    pub longest_ms: f64,
    /// Where the player reports them.
    pub mean_nodes: Option<f64>,
}

impl Usage {
    pub(super) fn of_turn(time: Duration, nodes: Option<u64>) -> Usage {
        let ms = time.as_secs_f64() * 1e3;
        Usage { turns: 1, mean_ms: ms, longest_ms: ms, mean_nodes: nodes.map(|nodes| nodes as f64) }
    }

    pub(super) fn add(&mut self, more: &Usage) {
        self.turns += more.turns;
        let weight = more.turns as f64 / self.turns.max(1) as f64;
        let blend = |mean: f64, added: f64| mean + (added - mean) * weight;
        self.mean_ms = blend(self.mean_ms, more.mean_ms);
        self.longest_ms = self.longest_ms.max(more.longest_ms);
        if self.mean_nodes.or(more.mean_nodes).is_some() {
            self.mean_nodes = Some(blend(self.mean_nodes.unwrap_or(0.0), more.mean_nodes.unwrap_or(0.0)));
        }
    }
}

/// The result of a match so far. Lists have one item for each player; ratings are the first player's.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Games won, by forfeit too.
    pub wins: Vec<usize>,
    /// Games that nobody won.
    pub draws: usize,
    /// Games lost by misconduct.
    pub forfeits: Vec<usize>,
    /// The lead over the other players. A clean sweep is rated as if one more game had been drawn.
    pub elo: f64,
    /// Half the width of the 95% interval; after a clean sweep, the distance to its one bound.
    pub elo_error: f64,
    /// The 95% interval. A clean sweep has no bound on one side.
    pub elo_interval: [Option<f64>; 2],
    /// The share of the points, from 0 to 1.
    pub score: f64,
    /// Games finished.
    pub games: usize,
    /// The players' names.
    pub players: Vec<String>,
    /// The time that each player really used.
    pub usage: Vec<Usage>,
    /// Every forfeit and its reason.
    pub forfeited: Vec<Forfeit>,
    /// Where the test stands, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<SprtState>,
    /// Gives the same openings again.
    pub seed: u64,
}

pub(super) struct Standings {
    pub summary: Summary,
    complete: Rounds,
    /// The first player's points and the games so far, by round.
    incomplete: HashMap<usize, (f64, usize)>,
}

impl Standings {
    pub fn new(series: &Match) -> Standings {
        let players = series.entrants.len();
        let summary = Summary {
            wins: vec![0; players],
            forfeits: vec![0; players],
            usage: vec![Usage::default(); players],
            players: series.entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            sprt: series.sprt.map(SprtState::new),
            seed: series.seed,
            ..Summary::default()
        };
        Standings { summary, complete: Rounds::new(players), incomplete: HashMap::new() }
    }

    /// Whether the player with this number has ever answered.
    pub fn has_played(&self, player: usize) -> bool {
        self.summary.usage[player - 1].turns > 0
    }

    pub fn add(&mut self, report: &GameReport) {
        let summary = &mut self.summary;
        let players = summary.players.len();
        let winner = report.winner.map(|seat| report.seating[seat.index()]);
        summary.games += 1;
        *winner.map_or(&mut summary.draws, |player| &mut summary.wins[player]) += 1;
        for forfeit in &report.forfeits {
            summary.forfeits[forfeit.player - 1] += 1;
            summary.forfeited.push(forfeit.clone());
        }
        for (&player, usage) in report.seating.iter().zip(&report.usage) {
            summary.usage[player].add(usage);
        }

        let round = (report.number - 1) / players;
        let (points, games) = self.incomplete.entry(round).or_default();
        *points += winner.map_or(1.0 / players as f64, |player| f64::from(player == 0));
        *games += 1;
        if *games == players {
            self.complete.add(*points, players);
            self.incomplete.remove(&round);
            if let Some(sprt) = &mut summary.sprt {
                sprt.update(&self.complete);
            }
        }

        let mut all = self.complete;
        self.incomplete.values().for_each(|&(points, games)| all.add(points, games));
        let rating = all.rating();
        (summary.score, summary.elo, summary.elo_interval) = (all.score(), rating.elo, rating.interval);
        summary.elo_error = rating.error();
    }
}
