//! From a drawing on paper back to a game: an order of legal turns that draws exactly those segments.
//!
//! Between two kick-offs the ball draws one trail, and every trail is a run of legal turns, since a
//! bounce and a new turn look alike on paper. So the drawing must fall into trails from the centre:
//! one to each goal, and one to the ball. The rules then check each order of those trails.
//!
//! Where the line meets itself, only the order of the segments can tell how the game went.

mod lines;

use std::collections::HashSet;

use quadrille_core::drawing::{Basis, Corner as Point, Explanation, Fault, Order};
use quadrille_core::{Progress, Rules, Seat};

use crate::{Direction, Soccer};
use lines::{Lines, Trail};

/// How many ways to divide a drawing into trails are tried in search of a first order, and of others.
const DIVISIONS_FOR_ONE: usize = 2_000;
const DIVISIONS_FOR_MORE: usize = 24;
/// No new division is begun after so many steps have been replayed.
const MOST_STEPS: usize = 2_000_000;

/// What can be wrong with a drawing: its code, and its message.
struct Flaw(&'static str, &'static str);

const NOT_A_STEP: Flaw =
    Flaw("not-a-step", "a segment is no step: it is too long, off the pitch, or on one of the pitch's own lines");
const MISSES_CENTRE: Flaw = Flaw("misses-centre", "no segment touches the centre, where the ball starts");
const DETACHED: Flaw = Flaw("detached", "some segments are not joined to the centre, or only through a goal");
const LOOSE_ENDS: Flaw =
    Flaw("loose-ends", "the line has more ends than the ball could have left, so a segment is missing or extra");
const MID_TURN: Flaw = Flaw("mid-turn", "the line stops in the middle of a turn, where the ball must bounce");
const TOO_MANY_GOALS: Flaw = Flaw("too-many-goals", "the game would have been over before all of these goals");
const TOO_FEW_KICK_OFFS: Flaw =
    Flaw("too-few-kick-offs", "each goal, and the ball, needs a way of its own from the centre");
const NO_ORDER_FOUND: Flaw = Flaw("no-order-found", "in every order that was tried, the game ends before all is drawn");

impl Flaw {
    fn at(self, points: impl IntoIterator<Item = Point>) -> Fault {
        Fault { code: self.0, message: self.1, points: points.into_iter().collect() }
    }
}

pub(super) fn find_orders(start: &Soccer, segments: &[[Point; 2]]) -> Result<Explanation, Fault> {
    let lines = Lines::on(start, segments).map_err(|segment| NOT_A_STEP.at(segment))?;
    if segments.is_empty() {
        let orders = vec![Order { turns: Vec::new(), status: start.status() }];
        return Ok(Explanation { orders, certain: true, basis: Some(Basis::Only), fault: None });
    }
    if lines.degree(start.ball()) == 0 {
        return Err(MISSES_CENTRE.at([start.ball()]));
    }
    let detached = lines.detached();
    if !detached.is_empty() {
        return Err(DETACHED.at(detached));
    }
    let ends = trail_ends(start, &lines)?;
    let mut random = fastrand::Rng::with_seed(0);
    let traced = as_traced(start, segments);
    let basis = match traced {
        _ if lines.degree(start.ball()) == 1 && lines.points().all(|point| lines.degree(point) <= 2) => Basis::Only,
        Some(_) => Basis::Traced,
        None => Basis::Guess,
    };
    let mut search = Search { orders: Vec::from_iter(traced), ..Search::default() };
    for division in 1..=DIVISIONS_FOR_ONE {
        let trails = lines.divide(&ends, &mut random).ok_or_else(|| TOO_FEW_KICK_OFFS.at(ends.clone()))?;
        search.seen.clear();
        search.order(start, &trails, 0, &mut Vec::new());
        let enough = !search.orders.is_empty() && division >= DIVISIONS_FOR_MORE;
        if enough || trails.len() == 1 || search.steps > MOST_STEPS {
            break;
        }
    }
    if search.orders.is_empty() {
        return Err(NO_ORDER_FOUND.at(ends));
    }
    // One trail gives one turn to each fresh point, whichever way it runs.
    // After a goal, though, a loop that fills the centre could be a trail of its own.
    let centre_is_full = lines.degree(start.ball()) == open_ways(start, start.ball());
    let certain = ends.len() <= 1 && (start.goals_to_win() == 1 || !centre_is_full);
    Ok(Explanation { orders: search.orders, certain, basis: Some(basis), fault: None })
}

/// The segments played one after another, each from whichever end the ball is on. One that comes again is skipped.
fn as_traced(start: &Soccer, segments: &[[Point; 2]]) -> Option<Order> {
    let (mut position, mut seen) = (start.clone(), HashSet::new());
    let (mut turns, mut steps) = (Vec::new(), Vec::new());
    for &[one, other] in segments.iter().filter(|&&[one, other]| seen.insert([one.min(other), one.max(other)])) {
        let ball = position.ball();
        let draws_it = |to| [ball, to] == [one, other] || [to, ball] == [one, other];
        let step = Direction::ALL.into_iter().find(|&step| draws_it(lines::neighbour(ball, step)))?;
        steps.push(step);
        if position.step(step).ok()? == Progress::TurnEnded {
            turns.push(position.write_turn(&std::mem::take(&mut steps)));
        }
    }
    steps.is_empty().then(|| Order { turns, status: position.status() })
}

/// Where the trails end, a point in a goal once for each segment that arrives there.
fn trail_ends(start: &Soccer, lines: &Lines) -> Result<Vec<Point>, Fault> {
    let (centre, to_win) = (start.ball(), start.goals_to_win());
    let is_stuck = |point| lines.degree(point) == open_ways(start, point);
    let goals_of = |seat| -> Vec<Point> {
        let points = lines.points().filter(|&point| lines.scorer_at(point) == Some(seat));
        points.flat_map(|point| std::iter::repeat_n(point, lines.degree(point))).collect()
    };
    let goals = [Seat::FIRST, Seat::SECOND].map(goals_of);
    let odd = lines
        .points()
        .filter(|&point| point != centre && lines.scorer_at(point).is_none() && lines.degree(point) % 2 == 1);
    let (forfeits, last): (Vec<_>, Vec<_>) = odd.partition(|&point| start.stuck_costs_goal() && is_stuck(point));
    let scored = [&goals[0][..], &goals[1], &forfeits].concat();
    let ends = [&scored[..], &last].concat();

    if to_win == 1 && ends.len() > 1 {
        return Err(LOOSE_ENDS.at(ends));
    }
    if last.len() > 1 {
        return Err(LOOSE_ENDS.at(last));
    }
    // The game goes on after each trail but the last, and the last is the ball's if the ball has one.
    let most_for_one = to_win - last.len();
    if goals.iter().any(|goals| goals.len() > most_for_one) || scored.len() > most_for_one + to_win - 1 {
        return Err(TOO_MANY_GOALS.at(scored));
    }
    let ball = if ends.is_empty() { Some(centre) } else { last.first().copied() };
    let was_fresh = |point| lines.degree(point) == 1 && open_ways(start, point) == Direction::ALL.len();
    match ball {
        Some(ball) if !was_fresh(ball) && !is_stuck(ball) => Err(MID_TURN.at([ball])),
        _ => Ok(ends),
    }
}

fn open_ways(start: &Soccer, point: Point) -> usize {
    Direction::ALL.into_iter().filter(|&step| start.is_free(point, step)).count()
}

/// Tries trails in every order that matters. The centre has eight segments, so there are at most eight.
#[derive(Default)]
struct Search {
    orders: Vec<Order>,
    /// The trails played, the mover and the score: the rest of a game depends on nothing else.
    seen: HashSet<(u32, Option<usize>, Option<Vec<u32>>)>,
    steps: usize,
}

impl Search {
    fn order(&mut self, position: &Soccer, trails: &[Trail], played: u32, turns: &mut Vec<String>) {
        let status = position.status();
        if played.count_ones() as usize == trails.len() {
            if self.orders.iter().all(|known| known.status != status) {
                self.orders.push(Order { turns: turns.clone(), status });
            }
            return;
        }
        let (width, height) = position.size();
        let kicks_off = !status.over && position.ball() == (width as i32 / 2, height as i32 / 2);
        if !kicks_off || !self.seen.insert((played, status.to_move.map(Seat::index), status.score)) {
            return;
        }
        for (index, trail) in trails.iter().enumerate().filter(|(index, _)| played & 1 << index == 0) {
            let before = turns.len();
            self.steps += trail.len();
            if let Some(after) = play(position, trail, turns) {
                self.order(&after, trails, played | 1 << index, turns);
            }
            turns.truncate(before);
        }
    }
}

/// Plays a trail as whole turns. It fails where the ball is not stuck yet at its end, or is stuck before.
fn play(position: &Soccer, trail: &[Direction], turns: &mut Vec<String>) -> Option<Soccer> {
    let mut position = position.clone();
    let mut begun = 0;
    for (index, &step) in trail.iter().enumerate() {
        let expected = lines::neighbour(position.ball(), step);
        if position.step(step).ok()? == Progress::TurnEnded {
            turns.push(position.write_turn(&trail[begun..=index]));
            begun = index + 1;
        }
        if position.ball() != expected && index + 1 < trail.len() {
            return None;
        }
    }
    (begun == trail.len()).then_some(position)
}
