//! The rules, written plainly for any size of board.

mod actions;
pub(crate) mod board;
mod faults;
pub(crate) mod grid;
mod key;
mod notation;
mod scene;
pub(crate) mod setup;
mod square;
mod step_graph;

use std::sync::Arc;

use arrayvec::ArrayVec;
use quadrille_core::{PositionKey, Progress, Reason, Rules, Scene, Seat, Shape, Spec, SpecError, Status, StepGraph};
use quadrille_search::VectorPath;

pub use faults::{Flier, Foul};
use grid::{Cell, Grid, Obstacle};
pub use notation::Step;
use setup::Setup;
pub use square::Square;

/// What is on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// Nothing.
    Empty,
    /// An amazon, whether or not its player is still in the game.
    Amazon(Seat),
    /// An arrow, a square left on paper, or one blocked from the start.
    Blocked,
}

/// How far the current turn has come.
#[derive(Clone, Copy, Debug)]
enum Stage {
    Start,
    Picked { from: Square },
    Moved { from: Square, to: Square },
}

/// A position of Amazons, in any variant.
#[derive(Clone, Debug)]
pub struct Amazons {
    setup: Arc<Setup>,
    pub(crate) grid: Grid,
    /// Once the game is over, the winner.
    mover: Seat,
    out: Vec<Seat>,
    stage: Stage,
    ply: u16,
    /// None before the first turn, and after a seat has left.
    last_turn: Option<(Seat, ArrayVec<Step, 3>)>,
}

impl Amazons {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.height
    }

    /// Whether the square that an amazon leaves is shaded too.
    pub fn is_paper(&self) -> bool {
        self.setup.paper
    }

    /// Every square, row by row from `a1`.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.grid.squares()
    }

    /// What is on a square; `None` if it is off the board.
    pub fn occupant(&self, square: Square) -> Option<Occupant> {
        self.grid.contains(square).then(|| match self.grid[square] {
            Cell::Empty => Occupant::Empty,
            Cell::Amazon(seat) => Occupant::Amazon(seat),
            Cell::Blocked(_) => Occupant::Blocked,
        })
    }

    /// Whether placing is over and no region holds amazons of two players who are still in the game.
    pub fn is_separated(&self) -> bool {
        board::with_position!(self, |position| position.is_separated())
    }

    /// Each empty square that one player reaches in fewer queen moves than any other, with that player.
    pub fn territory(&self) -> Vec<(Square, Seat)> {
        let distances: Vec<_> = self.seats_in().map(|seat| (seat, self.grid.queen_distances(seat))).collect();
        let owner = |square: Square| {
            let number = self.grid.number(square);
            let arrivals = distances.iter().filter_map(|(seat, distances)| Some((distances[number]?, *seat)));
            let (least, seat) = arrivals.clone().min()?;
            (arrivals.filter(|(distance, _)| *distance == least).count() == 1).then_some((square, seat))
        };
        self.squares().filter_map(owner).collect()
    }

    pub(crate) fn is_in(&self, seat: Seat) -> bool {
        seat.index() < self.setup.seats && !self.out.contains(&seat)
    }

    pub(crate) fn seats_in(&self) -> impl Iterator<Item = Seat> {
        (0..self.setup.seats).map(Seat::from_index).filter(|&seat| self.is_in(seat))
    }

    pub(crate) fn left_to_place(&self, seat: Seat) -> usize {
        match self.setup.to_place {
            0 => 0,
            all => all - self.grid.amazons(seat).count(),
        }
    }

    fn is_over(&self) -> bool {
        self.out.len() + 1 == self.setup.seats
    }

    fn is_placing(&self) -> bool {
        self.left_to_place(self.mover) > 0
    }

    /// Whether an amazon that arrives on `to` can shoot. Only on paper is the way back shut.
    fn can_shoot_after(&self, to: Square) -> bool {
        !self.setup.paper || self.grid.reach(to).next().is_some()
    }

    fn destinations(&self, from: Square) -> impl Iterator<Item = Square> {
        self.grid.reach(from).filter(|&to| self.can_shoot_after(to))
    }

    fn movable_amazons(&self) -> impl Iterator<Item = Square> {
        self.grid.amazons(self.mover).filter(|&from| self.destinations(from).next().is_some())
    }

    /// Gives the turn to the first seat, from the mover on, that can play. The others go out.
    fn find_mover(&mut self) {
        loop {
            if self.is_in(self.mover) {
                if self.is_over() || self.is_placing() || self.movable_amazons().next().is_some() {
                    return;
                }
                self.out.push(self.mover);
            }
            self.pass_on();
        }
    }

    fn pass_on(&mut self) {
        self.mover = Seat::from_index((self.mover.index() + 1) % self.setup.seats);
    }

    fn end_turn(&mut self, turn: Option<&[Step]>) -> Progress {
        self.last_turn = turn.map(|steps| (self.mover, steps.iter().copied().collect()));
        self.stage = Stage::Start;
        self.ply += 1;
        if turn.is_some() {
            self.pass_on();
        }
        self.find_mover();
        Progress::TurnEnded
    }

    fn shade(&self) -> Cell {
        Cell::Blocked(Some((self.mover, self.ply)))
    }

    fn leave(&mut self, seat: Seat) -> Result<Progress, Foul> {
        if self.setup.seats == 2 {
            return Err(Foul::TwoCannotLeave);
        } else if seat.index() >= self.setup.seats {
            return Err(Foul::SeatAbsent { seat, seats: self.setup.seats });
        } else if !self.is_in(seat) {
            return Err(Foul::AlreadyOut { seat });
        }
        self.out.push(seat);
        Ok(self.end_turn(None))
    }

    fn place(&mut self, square: Square) -> Result<Progress, Foul> {
        if !self.is_placing() {
            return Err(Foul::NoneToPlace { seat: self.mover });
        } else if !self.grid.is_on_rim(square) {
            return Err(Foul::OffRim { square });
        } else if self.grid[square] != Cell::Empty {
            return Err(Foul::Taken { square });
        }
        self.grid[square] = Cell::Amazon(self.mover);
        Ok(self.end_turn(Some(&[Step::Place(square)])))
    }

    fn pick(&mut self, from: Square) -> Result<Progress, Foul> {
        let mover = self.mover;
        match self.grid[from] {
            _ if self.is_placing() => Err(Foul::MustPlace { seat: mover }),
            Cell::Empty | Cell::Blocked(_) => Err(Foul::NoAmazon { square: from }),
            Cell::Amazon(owner) if owner != mover => Err(Foul::NotOwn { square: from, owner, seat: mover }),
            _ if self.grid.reach(from).next().is_none() => Err(Foul::ShutIn { square: from }),
            _ if self.destinations(from).next().is_none() => Err(Foul::NoShotAnywhere { square: from }),
            _ => {
                self.stage = Stage::Picked { from };
                Ok(Progress::TurnGoesOn)
            }
        }
    }

    fn move_amazon(&mut self, from: Square, to: Square) -> Result<Progress, Foul> {
        self.check_flight(Flier::Amazon, from, to)?;
        if !self.can_shoot_after(to) {
            return Err(Foul::NoShot { from, to });
        }
        self.grid[from] = if self.setup.paper { self.shade() } else { Cell::Empty };
        self.grid[to] = Cell::Amazon(self.mover);
        self.stage = Stage::Moved { from, to };
        Ok(Progress::TurnGoesOn)
    }

    fn shoot(&mut self, from: Square, to: Square, arrow: Square) -> Result<Progress, Foul> {
        if self.setup.paper && (arrow == from || self.grid.obstacle(to, arrow) == Some(Obstacle::InTheWay(from))) {
            return Err(Foul::SquareLeft { from });
        }
        self.check_flight(Flier::Arrow, to, arrow)?;
        self.grid[arrow] = self.shade();
        Ok(self.end_turn(Some(&[Step::Pick(from), Step::Move(to), Step::Shoot(arrow)])))
    }

    fn check_flight(&self, flier: Flier, from: Square, to: Square) -> Result<(), Foul> {
        match self.grid.obstacle(from, to) {
            None => Ok(()),
            Some(Obstacle::SameSquare) => Err(Foul::Stays { flier, from }),
            Some(Obstacle::NotInLine) => Err(Foul::NotInLine { flier, from, to }),
            Some(Obstacle::Occupied) => Err(Foul::Occupied { flier, to }),
            Some(Obstacle::InTheWay(square)) => Err(Foul::InTheWay { flier, square, to }),
        }
    }
}

impl Rules for Amazons {
    const NAME: &'static str = "amazons";
    type Step = Step;
    type Foul = Foul;

    fn from_spec(spec: &Spec) -> Result<Amazons, SpecError> {
        let (setup, grid) = setup::read(spec)?;
        let mut position = Amazons {
            mover: setup.first,
            setup: Arc::new(setup),
            grid,
            out: Vec::new(),
            stage: Stage::Start,
            ply: 0,
            last_turn: None,
        };
        position.find_mover();
        Ok(position)
    }

    fn spec(&self) -> String {
        Spec::write(Self::NAME, &self.setup.options)
    }

    fn seats(&self) -> usize {
        self.setup.seats
    }

    fn status(&self) -> Status {
        let mut status = Status::playing(self.mover);
        status.out = Some(self.out.clone());
        if self.is_over() { status.ended(Some(self.mover), Reason::Stuck) } else { status }
    }

    fn legal_steps(&self) -> Vec<Step> {
        match self.stage {
            _ if self.is_over() => Vec::new(),
            Stage::Start if self.is_placing() => {
                let free = |&square: &Square| self.grid.is_on_rim(square) && self.grid[square] == Cell::Empty;
                self.squares().filter(free).map(Step::Place).collect()
            }
            Stage::Start => self.movable_amazons().map(Step::Pick).collect(),
            Stage::Picked { from } => self.destinations(from).map(Step::Move).collect(),
            Stage::Moved { to, .. } => self.grid.reach(to).map(Step::Shoot).collect(),
        }
    }

    fn step(&mut self, step: Step) -> Result<Progress, Foul> {
        match (self.stage, step) {
            _ if self.is_over() => Err(Foul::Late),
            (_, Step::Pick(square) | Step::Move(square) | Step::Shoot(square) | Step::Place(square))
                if !self.grid.contains(square) =>
            {
                Err(Foul::OffBoard { square, width: self.width(), height: self.height() })
            }
            (Stage::Start, Step::Leave(seat)) => self.leave(seat),
            (Stage::Start, Step::Place(square)) => self.place(square),
            (Stage::Start, Step::Pick(from)) => self.pick(from),
            (Stage::Picked { from }, Step::Move(to)) => self.move_amazon(from, to),
            (Stage::Moved { from, to }, Step::Shoot(arrow)) => self.shoot(from, to, arrow),
            _ => Err(Foul::OutOfOrder),
        }
    }

    fn read_turn(&self, text: &str) -> Result<Vec<Step>, Foul> {
        notation::read_turn(text)
    }

    fn write_turn(&self, steps: &[Step]) -> String {
        steps.iter().map(|step| step.text()).collect()
    }

    fn scene(&self) -> Scene {
        scene::draw(self)
    }

    fn overlay(&self) -> Vec<Shape> {
        let shade = |(square, seat)| Shape::Territory { at: scene::centre(self, square), seat };
        self.territory().into_iter().map(shade).collect()
    }

    fn step_graph(&self) -> StepGraph {
        step_graph::build(self)
    }

    fn key(&self, mirrored: bool) -> PositionKey {
        key::key(self, mirrored)
    }

    fn mirror_step(&self, step: Step) -> Step {
        key::mirror_step(self, step)
    }

    fn perft(&self, depth: u32) -> u64 {
        board::with_position!(self, |position| board::perft(&position, depth, VectorPath::in_use()))
    }

    fn leaving_turn(&self, seat: Seat) -> Option<String> {
        (self.is_in(seat) && self.seats_in().count() > 2).then(|| Step::Leave(seat).text())
    }
}
