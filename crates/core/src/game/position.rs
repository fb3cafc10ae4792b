//! A position of any game, which speaks strings.

use std::any::Any;
use std::ops::ControlFlow;

use crate::{Rules, Scene, Seat, Shape, Status, StepGraph, TurnError};

pub(super) trait AnyPosition: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyPosition>;
    fn spec(&self) -> String;
    fn seats(&self) -> usize;
    fn status(&self) -> Status;
    fn is_turn(&self, text: &str) -> bool;
    fn play(&mut self, turn: &str) -> Result<String, TurnError>;
    fn leaving_turn(&self, seat: Seat) -> Option<String>;
    fn for_each_turn(&self, visit: &mut dyn FnMut(&str) -> ControlFlow<()>);
    fn random_turn(&self, choose: &mut dyn FnMut(usize) -> usize) -> Option<String>;
    fn perft(&self, depth: u32) -> u64;
    fn scene(&self) -> Scene;
    fn overlay(&self) -> Vec<Shape>;
    fn step_graph(&self) -> StepGraph;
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
}
