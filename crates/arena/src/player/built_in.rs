//! The players that run inside the referee.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use fastrand::Rng;
use quadrille_games::{Computer, Limits};

use super::{Answer, Fault, FaultKind, Player, Request};
use crate::Clock;

pub(super) struct Engine {
    pub limits: Limits,
    pub computer: Computer,
}

impl Player for Engine {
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

pub(super) struct Random(pub Rng);

impl Player for Random {
    fn turn(&mut self, request: &Request) -> Result<Answer, Fault> {
        let turn = request.game.random_turn(|choices| self.0.usize(..choices));
        Ok(Answer { turn: turn.unwrap_or_default(), ..Answer::default() })
    }
}
