//! The public position: a pitch, the play on it and the lines drawn so far.

mod actions;
pub(crate) mod board;
mod faults;
mod key;
pub(crate) mod pitch;
pub(crate) mod play;
mod scene;
mod step_graph;
mod trail;

use std::ops::ControlFlow;
use std::sync::Arc;

use quadrille_core::{PositionKey, Progress, Rules, Scene, Seat, Shape, Spec, SpecError, Status, StepGraph, quote};

pub use board::Direction;
pub use faults::Foul;
use faults::PitchFault;
use pitch::{Barrier, Pitch};
use play::Play;
use trail::Trail;

/// A position of paper soccer. Points are `(x, y)` from the bottom left corner of the pitch.
#[derive(Clone, Debug)]
pub struct Soccer {
    pub(crate) pitch: Arc<Pitch>,
    pub(crate) play: Play,
    pub(crate) trail: Trail,
    pub(crate) ply: u32,
}

/// A step that was made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kick {
    pub from: u16,
    pub step: Direction,
    pub seat: Seat,
    pub ply: u32,
}

impl Soccer {
    /// The pitch's width and height in squares.
    pub fn size(&self) -> (usize, usize) {
        (self.pitch.width, self.pitch.height)
    }

    /// Where the ball lies. In a goal, y is -1 or one more than the height.
    pub fn ball(&self) -> (i32, i32) {
        self.play.board.grid.coordinates(self.play.board.ball)
    }

    /// The goals that win the game.
    pub fn goals_to_win(&self) -> usize {
        self.pitch.stakes.goals_to_win.into()
    }

    /// Whether getting stuck costs one goal instead of the game.
    pub fn stuck_costs_goal(&self) -> bool {
        self.pitch.stakes.stuck_costs_goal
    }

    /// Whether the segment from any point in a direction lies on the pitch and is not drawn yet.
    pub fn is_free(&self, (x, y): (i32, i32), step: Direction) -> bool {
        let (board, (width, height)) = (&self.play.board, self.size());
        let on_grid = (0..=width as i32).contains(&x) && (-1..=height as i32 + 1).contains(&y);
        on_grid && board.is_free(board.grid.point((x, y)), step)
    }

    /// The shortest turn that puts the ball into the goal that `scorer` attacks, if there is one.
    pub fn scoring_turn(&self, scorer: Seat) -> Option<String> {
        let shot = self.play.board.shot(scorer).filter(|_| self.play.standing.result.is_none())?;
        Some(Direction::write(&shot))
    }

    /// Whether drawn lines keep the ball from the goal that `scorer` attacks for the rest of the game.
    pub fn is_walled_off(&self, scorer: Seat) -> bool {
        let board = &self.play.board;
        let open_from = |start| {
            board.explore(start, |point| board.grid.scorer_at(point).is_none()).goal_for(&board.grid, scorer).is_some()
        };
        let kick_off_may_follow =
            self.play.standing.score.iter().any(|goals| goals + 1 < self.play.stakes.goals_to_win);
        let open = open_from(board.ball) || kick_off_may_follow && open_from(board.grid.centre());
        self.play.standing.result.is_none() && !open
    }
}

impl Rules for Soccer {
    const NAME: &'static str = "soccer";
    type Step = Direction;
    type Foul = Foul;

    fn from_spec(spec: &Spec) -> Result<Soccer, SpecError> {
        let pitch = Pitch::from_spec(spec)?;
        let play = Play::new(pitch.board(), pitch.stakes);
        if !play.can_kick_off() {
            return Err(SpecError::BadOption { option: quote("line"), why: PitchFault::NoKickOff.into() });
        }
        Ok(Soccer { pitch: Arc::new(pitch), play, trail: Trail::default(), ply: 0 })
    }

    fn spec(&self) -> String {
        Spec::write(Soccer::NAME, &self.pitch.options())
    }

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        let standing = self.play.standing;
        let mut status = Status::playing(standing.mover);
        status.score = Some(standing.score.map(u32::from).to_vec());
        match standing.result {
            Some((winner, reason)) => status.ended(winner, reason),
            None => status,
        }
    }

    fn legal_steps(&self) -> Vec<Direction> {
        Direction::each_in(self.play.open_directions()).collect()
    }

    fn step(&mut self, step: Direction) -> Result<Progress, Foul> {
        if self.play.open_directions() & step.bit() == 0 {
            let (x, y) = self.ball();
            let barrier = self.pitch.barrier((x, y), step);
            let (step, from) = (step.digit(), format!("{x}/{y}"));
            return Err(match barrier {
                _ if self.play.standing.result.is_some() => Foul::Late { step, from },
                Some(Barrier::Outside) => Foul::Outside { step, from },
                Some(Barrier::Line) => Foul::AlongEdge { step, from },
                None => Foul::Drawn { step, from },
            });
        }
        self.trail.push(Kick {
            from: self.play.board.ball as u16,
            step,
            seat: self.play.standing.mover,
            ply: self.ply,
        });
        let progress = self.play.step(step);
        self.ply += u32::from(progress == Progress::TurnEnded);
        Ok(progress)
    }

    fn read_turn(&self, text: &str) -> Result<Vec<Direction>, Foul> {
        if text.is_empty() {
            return Err(Foul::Empty);
        }
        let read = |character: char| match character.to_digit(8) {
            Some(digit) => Ok(Direction::ALL[digit as usize]),
            None => Err(Foul::NoStep { text: quote(&character.to_string()) }),
        };
        text.chars().map(read).collect()
    }

    fn write_turn(&self, steps: &[Direction]) -> String {
        Direction::write(steps)
    }

    fn scene(&self) -> Scene {
        scene::scene(self)
    }

    fn overlay(&self) -> Vec<Shape> {
        scene::overlay(self)
    }

    fn step_graph(&self) -> StepGraph {
        step_graph::step_graph(self)
    }

    fn key(&self, mirrored: bool) -> PositionKey {
        key::key(self, mirrored)
    }

    fn mirror_step(&self, step: Direction) -> Direction {
        Direction::ALL[(8 - step.index()) % 8]
    }

    fn has_draws(&self) -> bool {
        self.goals_to_win() > 1
    }

    fn for_each_turn(&self, visit: &mut dyn FnMut(&[Direction]) -> ControlFlow<()>) -> ControlFlow<()> {
        self.play.clone().walk_turns(&mut Vec::new(), visit)
    }

    fn perft(&self, depth: u32) -> u64 {
        self.play.clone().perft(depth)
    }
}
