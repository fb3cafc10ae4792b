//! The players that run inside the referee.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use fastrand::Rng;
use quadrille_games::{Computer, Limits};

use super::{Answer, Fault, FaultKind, Player, Request};
use crate::{Candidate, Clock, candidate};

pub(super) struct Engine {
    limits: Limits,
    candidate: Option<Arc<dyn Candidate>>,
    computer: Computer,
}

impl Engine {
    pub fn new(limits: Limits, candidate: Option<Arc<dyn Candidate>>) -> Engine {
        Engine { limits, candidate, computer: Computer::default() }
    }
}

impl Player for Engine {
    fn new_game(&mut self, seed: u64) {
        self.computer = candidate::computer(&self.candidate);
        self.limits.seed = seed;
    }

    fn turn(&mut self, request: &Request) -> Result<Answer, Fault> {
        let share = request.pace.clock.map(|clock| clock.share(None, Clock::OVERHEAD));
        self.limits.time = request.pace.time.into_iter().chain(share).min();
        self.limits.nodes = request.pace.nodes;
        self.limits.stop = request.stop.clone();
        let started = Instant::now();
        let advice = catch_unwind(AssertUnwindSafe(|| self.computer.think(request.game, &self.limits)));
        let advice = advice.ok().flatten().ok_or_else(|| Fault::new(FaultKind::Crash, "the engine panicked"))?;
        Ok(Answer { turn: advice.turn, time: started.elapsed(), nodes: Some(advice.nodes), saved: None })
    }
}

#[derive(Default)]
pub(super) struct Random(Rng);

impl Player for Random {
    fn new_game(&mut self, seed: u64) {
        self.0.seed(seed);
    }

    fn turn(&mut self, request: &Request) -> Result<Answer, Fault> {
        let turn = request.game.random_turn(|choices| self.0.usize(..choices));
        Ok(Answer { turn: turn.unwrap_or_default(), ..Answer::default() })
    }
}
