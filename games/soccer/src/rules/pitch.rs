//! A spec's options: the pitch and what is played for.

use quadrille_core::{Spec, SpecError, SpecOption};

use super::board::{Board, Direction, Grid};
use super::faults::PitchFault;

pub(crate) type Coordinates = (i32, i32);

const STANDARD_SIZE: (usize, usize) = (8, 10);
const STANDARD_GOAL: usize = 2;

/// What is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stakes {
    pub goals_to_win: u8,
    /// Getting stuck costs one goal instead of the game.
    pub stuck_costs_goal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pitch {
    pub width: usize,
    pub height: usize,
    pub goal: usize,
    pub stakes: Stakes,
    halfway: bool,
    lines: Vec<[Coordinates; 2]>,
}

/// Why a step was never possible on a pitch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Barrier {
    Outside,
    Line,
}

impl Pitch {
    pub fn from_spec(spec: &Spec) -> Result<Pitch, SpecError> {
        spec.allow_only(&["size", "goal", "halfway", "line", "goals", "stuck"])?;
        let (width, height) = spec.get("size")?.map_or(Ok(STANDARD_SIZE), read_size)?;
        let goal = spec.get("goal")?.map_or(Ok(STANDARD_GOAL), |option| read_goal(option, width))?;
        let goals_to_win = spec.get("goals")?.map_or(Ok(1), |option| option.number(1..=99))? as u8;
        let stuck_costs_goal = spec.get("stuck")?.map_or(Ok(false), read_stuck)?;
        let lines = spec.all("line").map(|option| read_line(option, width, height)).collect::<Result<_, _>>()?;
        let stakes = Stakes { goals_to_win, stuck_costs_goal };
        Ok(Pitch { width, height, goal, stakes, halfway: spec.flag("halfway")?, lines })
    }

    /// The options that differ from the defaults, in their standard order.
    pub fn options(&self) -> Vec<String> {
        let Pitch { width, height, goal, stakes, halfway, .. } = *self;
        let mut options = Vec::new();
        options.extend(((width, height) != STANDARD_SIZE).then(|| format!("size={width}x{height}")));
        options.extend((goal != STANDARD_GOAL).then(|| format!("goal={goal}")));
        options.extend(halfway.then(|| "halfway".to_owned()));
        options.extend(self.lines.iter().map(|[from, to]| format!("line={}/{}-{}/{}", from.0, from.1, to.0, to.1)));
        options.extend((stakes.goals_to_win != 1).then(|| format!("goals={}", stakes.goals_to_win)));
        options.extend(stakes.stuck_costs_goal.then(|| "stuck=goal".to_owned()));
        options
    }

    /// The x of the left and right posts.
    pub fn posts(&self) -> (i32, i32) {
        (((self.width - self.goal) / 2) as i32, ((self.width + self.goal) / 2) as i32)
    }

    /// The corners of the pitch and its goals, once around.
    pub fn outline(&self) -> Vec<Coordinates> {
        let (right, top, (near, far)) = (self.width as i32, self.height as i32, self.posts());
        let bottom = [(0, 0), (near, 0), (near, -1), (far, -1), (far, 0), (right, 0)];
        // The top half is the bottom one turned half round.
        [bottom, bottom.map(|(x, y)| (right - x, top - y))].concat()
    }

    /// The halfway line, if there is one, and the other markings.
    pub fn markings(&self) -> impl Iterator<Item = [Coordinates; 2]> {
        let middle = self.height as i32 / 2;
        let halfway = self.halfway.then_some([(0, middle), (self.width as i32, middle)]);
        halfway.into_iter().chain(self.lines.iter().copied())
    }

    /// What the outline puts in the way of a step, if anything.
    pub fn barrier(&self, (x, y): Coordinates, step: Direction) -> Option<Barrier> {
        // The segment's midpoint, doubled to stay in whole numbers, tells inside from outside.
        let (x, y) = (2 * x + step.delta().0, 2 * y + step.delta().1);
        let (right, top, (near, far)) = (2 * self.width as i32, 2 * self.height as i32, self.posts());
        let within = |margin: i32| {
            let on_field = (margin..=right - margin).contains(&x) && (margin..=top - margin).contains(&y);
            let between_posts = (2 * near + margin..=2 * far - margin).contains(&x);
            on_field || between_posts && (margin - 2..=top + 2 - margin).contains(&y)
        };
        match (within(1), within(0)) {
            (true, _) => None,
            (false, true) => Some(Barrier::Line),
            (false, false) => Some(Barrier::Outside),
        }
    }

    /// The board before play.
    pub fn board(&self) -> Board {
        let grid = Grid::new(self.width, self.height);
        let mut board = Board { grid, free: vec![0; grid.points().next_multiple_of(64)], ball: grid.centre() };
        for point in 0..grid.points() {
            let open = Direction::ALL.into_iter().filter(|&step| self.barrier(grid.coordinates(point), step).is_none());
            board.free[point] = open.map(Direction::bit).sum();
        }
        for [from, to] in self.markings() {
            let delta = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
            let step = Direction::ALL.into_iter().find(|step| step.delta() == delta).expect("a marking has a length");
            let mut point = grid.point(from);
            while point != grid.point(to) {
                if board.is_free(point, step) {
                    board.toggle(point, step);
                }
                point = grid.neighbour(point, step);
            }
        }
        board
    }
}

fn read_size(option: SpecOption) -> Result<(usize, usize), SpecError> {
    match option.size((4, 4), (40, 60))? {
        (width, height) if width % 2 == 0 && height % 2 == 0 => Ok((width, height)),
        _ => Err(option.refuse(PitchFault::OddSize)),
    }
}

fn read_goal(option: SpecOption, width: usize) -> Result<usize, SpecError> {
    match option.number(2..=width - 2)? {
        goal if goal % 2 == 0 => Ok(goal),
        _ => Err(option.refuse(PitchFault::OddGoal)),
    }
}

fn read_stuck(option: SpecOption) -> Result<bool, SpecError> {
    match option.value()?.to_ascii_lowercase().as_str() {
        "loss" => Ok(false),
        "goal" => Ok(true),
        _ => Err(option.refuse(PitchFault::Stuck)),
    }
}

fn read_line(option: SpecOption, width: usize, height: usize) -> Result<[Coordinates; 2], SpecError> {
    let read_point = |text: &str| -> Option<Coordinates> {
        let (x, y) = text.split_once('/')?;
        Some((x.trim().parse::<u16>().ok()?.into(), y.trim().parse::<u16>().ok()?.into()))
    };
    let ends = option.value()?.split_once('-').and_then(|(from, to)| Some([read_point(from)?, read_point(to)?]));
    let [from, to] = ends.ok_or_else(|| option.refuse(PitchFault::Line))?;
    let (across, along) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    if from.0.max(to.0) > width as i32 || from.1.max(to.1) > height as i32 {
        Err(option.refuse(PitchFault::LineOutside { width, height }))
    } else if from == to {
        Err(option.refuse(PitchFault::LineIsPoint))
    } else if across != 0 && along != 0 && across != along {
        Err(option.refuse(PitchFault::LineAskew))
    } else {
        Ok([from, to])
    }
}
