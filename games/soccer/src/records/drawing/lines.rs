//! A drawing as a graph, and its division into trails from the centre.

use std::collections::VecDeque;

use fastrand::Rng;
use quadrille_core::Seat;

use super::Point;
use crate::{Direction, Soccer};

/// Steps from the centre.
pub(super) type Trail = Vec<Direction>;

pub(super) fn neighbour((x, y): Point, step: Direction) -> Point {
    (x + step.delta().0, y + step.delta().1)
}

/// A set of steps on a pitch. A drawn segment is in it in both directions.
#[derive(Clone)]
pub(super) struct Lines {
    width: i32,
    height: i32,
    /// For each point, a bit for each direction.
    steps: Vec<u8>,
}

impl Lines {
    /// The error is a segment that no step on this pitch could draw.
    pub fn on(start: &Soccer, segments: &[[Point; 2]]) -> Result<Lines, [Point; 2]> {
        let (width, height) = start.size();
        let mut lines =
            Lines { width: width as i32, height: height as i32, steps: vec![0; (width + 1) * (height + 3)] };
        for &[from, to] in segments {
            let mut steps = Direction::ALL.into_iter().filter(|&step| start.is_free(from, step));
            let step = steps.find(|&step| neighbour(from, step) == to).ok_or([from, to])?;
            lines.set(from, step, true);
            lines.set(to, step.opposite(), true);
        }
        Ok(lines)
    }

    /// The points that a segment touches.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let all = (-1..=self.height + 1).flat_map(|y| (0..=self.width).map(move |x| (x, y)));
        all.filter(|&point| self.degree(point) > 0)
    }

    pub fn degree(&self, point: Point) -> usize {
        self.steps[self.index(point)].count_ones() as usize
    }

    pub fn scorer_at(&self, (_, y): Point) -> Option<Seat> {
        if y < 0 { Some(Seat::SECOND) } else { (y > self.height).then_some(Seat::FIRST) }
    }

    /// The touched points on the pitch that the ball cannot reach from the centre.
    pub fn detached(&self) -> Vec<Point> {
        let (arrivals, _) = self.explore(Direction::ALL, |_, _| true, |_| false);
        let reached = |point| point == self.centre() || arrivals[self.index(point)].is_some();
        self.points().filter(|&point| !reached(point) && self.scorer_at(point).is_none()).collect()
    }

    /// Divides a connected drawing at random into a trail to each end, or into one closed trail if
    /// it has no ends. `None` if there is no such division.
    pub fn divide(&self, ends: &[Point], random: &mut Rng) -> Option<Vec<Trail>> {
        let mut flow = self.flow_to(ends, random)?;
        let mut rest = self.clone();
        let mut trails = vec![Trail::new(); ends.len().max(1)];
        for trail in &mut trails {
            let mut point = self.centre();
            while let Some(step) = flow.any_step(point, random) {
                flow.set(point, step, false);
                point = rest.rub_out(point, step);
                trail.push(step);
            }
        }
        // What is left meets every point an even number of times, so it falls into loops that hang on the trails.
        while rest.steps.iter().any(|&steps| steps != 0) {
            let trail = random.choice(&mut trails)?;
            *trail = rest.add_loops(trail, random);
        }
        Some(trails)
    }

    /// The steps of ways from the centre to each end, no two of which share a segment: a maximum flow.
    fn flow_to(&self, ends: &[Point], random: &mut Rng) -> Option<Lines> {
        let mut flow = Lines { steps: vec![0; self.steps.len()], ..*self };
        let mut ends = ends.to_vec();
        random.shuffle(&mut ends);
        for mut point in ends {
            let mut directions = Direction::ALL;
            random.shuffle(&mut directions);
            let (arrivals, found) = self.explore(directions, |from, step| !flow.has(from, step), |at| at == point);
            if !found {
                return None;
            }
            while let Some(step) = arrivals[self.index(point)] {
                let from = neighbour(point, step.opposite());
                if flow.has(point, step.opposite()) {
                    flow.set(point, step.opposite(), false);
                } else {
                    flow.set(from, step, true);
                }
                point = from;
            }
        }
        Some(flow)
    }

    /// Spreads from the centre, never through a goal, until it finds a wanted point.
    /// Gives the step that arrives at each point.
    fn explore(
        &self,
        directions: [Direction; 8],
        allowed: impl Fn(Point, Direction) -> bool,
        wanted: impl Fn(Point) -> bool,
    ) -> (Vec<Option<Direction>>, bool) {
        let mut arrivals = vec![None; self.steps.len()];
        let mut queue = VecDeque::from([self.centre()]);
        while let Some(point) = queue.pop_front() {
            if wanted(point) {
                return (arrivals, true);
            }
            for step in directions.into_iter().filter(|&step| self.has(point, step) && allowed(point, step)) {
                let next = neighbour(point, step);
                if self.scorer_at(point).is_none() && next != self.centre() && arrivals[self.index(next)].is_none() {
                    arrivals[self.index(next)] = Some(step);
                    queue.push_back(next);
                }
            }
        }
        (arrivals, false)
    }

    /// Takes loops out of this drawing and adds them to a trail, at some of the points that it passes.
    fn add_loops(&mut self, trail: &[Direction], random: &mut Rng) -> Trail {
        let mut longer = Trail::new();
        let mut point = self.centre();
        for next in trail.iter().map(Some).chain([None]) {
            // Leaving some for later lets other trails have a share.
            if random.bool() {
                let start = point;
                while let Some(step) = self.any_step(point, random) {
                    point = self.rub_out(point, step);
                    longer.push(step);
                    if point == start {
                        break;
                    }
                }
            }
            if let Some(&step) = next {
                point = neighbour(point, step);
                longer.push(step);
            }
        }
        longer
    }

    fn any_step(&self, point: Point, random: &mut Rng) -> Option<Direction> {
        let skipped = random.choice(0..self.degree(point))?;
        Direction::ALL.into_iter().filter(|&step| self.has(point, step)).nth(skipped)
    }

    /// Removes a segment, and returns its other end.
    fn rub_out(&mut self, point: Point, step: Direction) -> Point {
        let end = neighbour(point, step);
        self.set(point, step, false);
        self.set(end, step.opposite(), false);
        end
    }

    fn has(&self, point: Point, step: Direction) -> bool {
        self.steps[self.index(point)] & 1 << step.digit() != 0
    }

    fn set(&mut self, point: Point, step: Direction, present: bool) {
        let index = self.index(point);
        self.steps[index] = self.steps[index] & !(1 << step.digit()) | u8::from(present) << step.digit();
    }

    fn centre(&self) -> Point {
        (self.width / 2, self.height / 2)
    }

    fn index(&self, (x, y): Point) -> usize {
        ((y + 1) * (self.width + 1) + x) as usize
    }
}
