//! Who sits where, and after which opening.

use std::collections::HashSet;

use fastrand::Rng;
use quadrille_games::Game;

use super::Match;
use crate::{Protocol, SetupError};

/// An opening of the default length is one of at least about this many.
const VARIETY: usize = 1_000;
const ATTEMPTS: usize = 50;

/// One game to be played.
pub(super) struct Fixture {
    /// From 0.
    pub index: usize,
    /// The position after the opening.
    pub game: Game,
    /// For each seat, the index of its player.
    pub seating: Vec<usize>,
    pub seed: u64,
}

pub(super) struct Schedule {
    start: Game,
    opening_turns: Option<usize>,
    games: usize,
    handed_out: usize,
    opening: Game,
    used: HashSet<Vec<String>>,
    rng: Rng,
}

impl Schedule {
    pub fn new(series: &Match) -> Result<Schedule, SetupError> {
        let opening_turns = match series.opening_turns {
            asked if series.entrants.iter().all(|entrant| entrant.protocol() != Some(Protocol::Codingame)) => asked,
            None | Some(0) => Some(0),
            Some(_) => return Err(SetupError("a codingame bot cannot be given an opening".to_owned())),
        };
        Ok(Schedule {
            start: series.start.clone(),
            opening_turns,
            games: series.games,
            handed_out: 0,
            opening: series.start.clone(),
            used: HashSet::new(),
            rng: Rng::with_seed(series.seed),
        })
    }

    pub fn end_with_this_round(&mut self) {
        self.games = self.games.min(self.handed_out.next_multiple_of(self.start.seats()));
    }

    /// An opening that leaves a game to play and, unless the board is too small for that, is new.
    fn choose_opening(&mut self) -> Game {
        let mut fallback = self.start.clone();
        for _ in 0..ATTEMPTS {
            let game = self.random_opening();
            if game.status().over {
                fallback = game.rewound(game.turns().len().saturating_sub(2 * game.seats()));
            } else if game.turns().is_empty() || self.used.insert(game.turns().to_vec()) {
                return game;
            } else {
                fallback = game;
            }
        }
        fallback
    }

    fn random_opening(&mut self) -> Game {
        let mut game = self.start.clone();
        let mut variety = 1_usize;
        while match self.opening_turns {
            Some(turns) => game.turns().len() < turns,
            None => variety < VARIETY || !game.turns().len().is_multiple_of(game.seats()),
        } {
            let turn = game.random_turn(|choices| {
                variety = variety.saturating_mul(choices);
                self.rng.usize(..choices)
            });
            let Some(turn) = turn else { break };
            game.play(&turn).expect("a random turn is legal");
        }
        game
    }
}

impl Iterator for Schedule {
    type Item = Fixture;

    fn next(&mut self) -> Option<Fixture> {
        let (index, seats) = (self.handed_out, self.start.seats());
        if index == self.games {
            return None;
        }
        self.handed_out += 1;
        if index.is_multiple_of(seats) {
            self.opening = self.choose_opening();
        }
        // Every other round goes the other way round the table, so nobody always follows the same player.
        let stride = if (index / seats).is_multiple_of(2) { 1 } else { seats - 1 };
        let seating = (0..seats).map(|seat| (index + seat * stride) % seats).collect();
        Some(Fixture { index, game: self.opening.clone(), seating, seed: self.rng.u64(..) })
    }
}
