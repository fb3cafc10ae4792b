//! A position of any game, which speaks strings.

use std::any::Any;
use std::ops::ControlFlow;

use crate::{PositionKey, Rules, Scene, Seat, Shape, Status, StepGraph, TurnError};

pub(super) trait AnyPosition: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyPosition>;
    fn spec(&self) -> String;
    fn seats(&self) -> usize;
    fn status(&self) -> Status;
    fn is_turn(&self, text: &str) -> bool;
    fn play(&mut self, turn: &str) -> Result<String, TurnError>;
    fn leaving_turn(&self, seat: Seat) -> Option<String>;
    fn has_draws(&self) -> bool;
    fn for_each_turn(&self, visit: &mut dyn FnMut(&str) -> ControlFlow<()>);
    fn random_turn(&self, choose: &mut dyn FnMut(usize) -> usize) -> Option<String>;
    fn perft(&self, depth: u32) -> u64;
    fn scene(&self) -> Scene;
    fn overlay(&self) -> Vec<Shape>;
    fn step_graph(&self) -> StepGraph;
    fn key(&self, mirrored: bool) -> PositionKey;
    fn mirror_turn(&self, turn: &str) -> Option<String>;
    fn keys_along(&mut self, turns: &[String]) -> Vec<PositionKey>;
}

pub(super) struct Typed<R>(pub R);

impl<R: Rules> AnyPosition for Typed<R> {
    fn boxed_clone(&self) -> Box<dyn AnyPosition> {
        Box::new(Typed(self.0.clone()))
    }

    fn spec(&self) -> String {
        self.0.spec()
    }

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    fn is_turn(&self, text: &str) -> bool {
        self.0.read_turn(text).is_ok()
    }

    fn play(&mut self, turn: &str) -> Result<String, TurnError> {
        self.0.play(turn)
    }

    fn leaving_turn(&self, seat: Seat) -> Option<String> {
        self.0.leaving_turn(seat)
    }

    fn has_draws(&self) -> bool {
        self.0.has_draws()
    }

    fn for_each_turn(&self, visit: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let _ = self.0.for_each_turn(&mut |steps| visit(&self.0.write_turn(steps)));
    }

    fn random_turn(&self, choose: &mut dyn FnMut(usize) -> usize) -> Option<String> {
        self.0.random_turn(choose)
    }

    fn perft(&self, depth: u32) -> u64 {
        self.0.perft(depth)
    }

    fn scene(&self) -> Scene {
        self.0.scene()
    }

    fn overlay(&self) -> Vec<Shape> {
        self.0.overlay()
    }

    fn step_graph(&self) -> StepGraph {
        self.0.step_graph()
    }

    fn key(&self, mirrored: bool) -> PositionKey {
        self.0.key(mirrored)
    }

    fn mirror_turn(&self, turn: &str) -> Option<String> {
        let steps = self.0.read_turn(turn).ok()?.into_iter().map(|step| self.0.mirror_step(step));
        Some(self.0.write_turn(&Vec::from_iter(steps)))
    }

    /// These turns were played before, so their steps are made in place.
    fn keys_along(&mut self, turns: &[String]) -> Vec<PositionKey> {
        let mut keys = Vec::with_capacity(turns.len() + 1);
        keys.push(self.0.key(false));
        for turn in turns {
            for step in self.0.read_turn(turn).expect("a played turn reads again") {
                self.0.step(step).expect("a played turn plays again");
            }
            keys.push(self.0.key(false));
        }
        keys
    }
}
