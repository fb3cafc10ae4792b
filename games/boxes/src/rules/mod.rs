//! A turn is a chain of lines, such as `a1-b1,b1-b2`: a line that closes a box earns another.

mod actions;
mod drawing;
pub mod grid;

use quadrille_core::{
    PositionKey, Progress, Reason, Rules, Scene, Seat, Shape, Spec, SpecError, Status, StepGraph, quote,
};
use quadrille_text::faults;

use crate::texts::TEXTS;
use grid::{Dot, Grid, Lines};

const STANDARD_SIZE: (usize, usize) = (3, 3);

faults! {
    pub enum Foul in TEXTS {
        NoLine { text: String } = "boxes-foul-no-line",
        Drawn { line: String } = "boxes-foul-drawn",
    }
}

#[derive(Clone)]
pub struct Boxes {
    pub grid: Grid,
    pub drawn: Lines,
    /// Each line, with the number of turns before the one that drew it.
    history: Vec<(usize, u32)>,
    owners: Vec<(Dot, Seat)>,
    ply: u32,
}

fn mover_at(ply: u32) -> Seat {
    Seat::from_index(ply as usize % 2)
}

impl Boxes {
    fn score(&self, seat: Seat) -> u32 {
        self.owners.iter().filter(|(_, owner)| *owner == seat).count() as u32
    }

    /// By how many boxes a seat is ahead.
    pub fn lead(&self, seat: Seat) -> i32 {
        self.score(seat) as i32 - self.score(seat.opponent()) as i32
    }

    pub fn mover(&self) -> Seat {
        mover_at(self.ply)
    }
}

/// Who wins a game that `seat` ends this far ahead.
pub fn winner(seat: Seat, lead: i32) -> Option<Seat> {
    (lead != 0).then(|| if lead > 0 { seat } else { seat.opponent() })
}

impl Rules for Boxes {
    const NAME: &'static str = "boxes";
    type Step = usize;
    type Foul = Foul;

    fn from_spec(spec: &Spec) -> Result<Boxes, SpecError> {
        spec.allow_only(&["size"])?;
        let (width, height) = spec.get("size")?.map_or(Ok(STANDARD_SIZE), |size| size.size((2, 2), STANDARD_SIZE))?;
        Ok(Boxes { grid: Grid { width, height }, drawn: 0, history: Vec::new(), owners: Vec::new(), ply: 0 })
    }

    fn spec(&self) -> String {
        let Grid { width, height } = self.grid;
        let size = ((width, height) != STANDARD_SIZE).then(|| format!("size={width}x{height}"));
        Spec::write(Boxes::NAME, size.as_slice())
    }

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        let mut status = Status::playing(self.mover());
        status.score = Some(vec![self.score(Seat::FIRST), self.score(Seat::SECOND)]);
        match self.grid.free(self.drawn).next() {
            Some(_) => status,
            None => status.ended(winner(Seat::FIRST, self.lead(Seat::FIRST)), Reason::Stuck),
        }
    }

    fn legal_steps(&self) -> Vec<usize> {
        self.grid.free(self.drawn).collect()
    }

    fn step(&mut self, line: usize) -> Result<Progress, Foul> {
        if self.drawn & 1 << line != 0 {
            return Err(Foul::Drawn { line: self.grid.line_name(line) });
        }
        let (mover, goes_on) = (self.mover(), self.grid.goes_on(self.drawn, line));
        self.owners.extend(self.grid.boxes_with(4, self.drawn, line).map(|corner| (corner, mover)));
        self.history.push((line, self.ply));
        self.drawn |= 1 << line;
        self.ply += u32::from(!goes_on);
        Ok(if goes_on { Progress::TurnGoesOn } else { Progress::TurnEnded })
    }

    fn read_turn(&self, text: &str) -> Result<Vec<usize>, Foul> {
        let read = |name: &str| {
            let line = self.grid.free(0).find(|&line| self.grid.line_name(line).eq_ignore_ascii_case(name));
            line.ok_or_else(|| Foul::NoLine { text: quote(name) })
        };
        text.split(',').map(read).collect()
    }

    fn write_turn(&self, lines: &[usize]) -> String {
        Vec::from_iter(lines.iter().map(|&line| self.grid.line_name(line))).join(",")
    }

    fn scene(&self) -> Scene {
        drawing::scene(self)
    }

    fn overlay(&self) -> Vec<Shape> {
        drawing::overlay(self)
    }

    fn step_graph(&self) -> StepGraph {
        drawing::step_graph(self)
    }

    fn key(&self, mirrored: bool) -> PositionKey {
        let [first, second] = [Seat::FIRST, Seat::SECOND].map(|seat| self.score(seat) as usize);
        let seen = |line| if mirrored { self.mirror_step(line) } else { line };
        let lines = self.grid.free(0).map(|line| (self.drawn >> seen(line) & 1) as usize);
        let state = [self.grid.width, self.grid.height, first, second, self.mover().index()];
        PositionKey::of(Boxes::NAME, state.into_iter().chain(lines))
    }

    fn has_draws(&self) -> bool {
        (self.grid.width * self.grid.height).is_multiple_of(2)
    }

    fn mirror_step(&self, line: usize) -> usize {
        self.grid.mirror(line)
    }
}
