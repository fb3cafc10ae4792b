//! The drawing of a position.

use quadrille_core::{Effect, Gesture, Lattice, Notice, Point, Scene, Seat, Shape};

use super::Soccer;
use super::pitch::Coordinates;

impl Soccer {
    /// Where a point is drawn: y runs downward, and the top goal takes the first square.
    pub(crate) fn on_paper(&self, (x, y): Coordinates) -> Point {
        [x as f32, (self.pitch.height as i32 + 1 - y) as f32]
    }

    fn place(&self, point: usize) -> Point {
        self.on_paper(self.play.board.grid.coordinates(point))
    }

    pub(crate) fn gesture(&self, effect: Effect, point: usize) -> Gesture {
        let (x, y) = self.play.board.grid.coordinates(point);
        Gesture { effect, at: self.place(point), name: format!("{x}/{y}") }
    }
}

pub(crate) fn scene(game: &Soccer) -> Scene {
    let mut scene = Scene::new(game.pitch.width as u32, game.pitch.height as u32 + 2, Lattice::Points);
    draw_pitch(game, &mut scene);
    draw_play(game, &mut scene);
    scene
}

fn draw_pitch(game: &Soccer, scene: &mut Scene) {
    let pitch = &game.pitch;
    let top = pitch.height as i32;
    scene.shapes.push(Shape::Ground { at: game.on_paper((0, top)), size: [pitch.width as f32, top as f32] });
    for (seat, upper_edge) in [(Seat::FIRST, top + 1), (Seat::SECOND, 0)] {
        let walled_off = game.is_walled_off(seat);
        let at = game.on_paper((pitch.posts().0, upper_edge));
        scene.shapes.push(Shape::Goal { at, size: [pitch.goal as f32, 1.0], seat, walled_off });
        if walled_off {
            scene.notices.push(Notice { key: "soccer-goal-walled-off", seat: Some(seat) });
        }
    }
    let markings =
        pitch.markings().map(|[from, to]| Shape::Marking { from: game.on_paper(from), to: game.on_paper(to) });
    scene.shapes.extend(markings);
    let corners = pitch.outline();
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    scene.shapes.extend(sides.map(|(&from, &to)| Shape::Border { from: game.on_paper(from), to: game.on_paper(to) }));
    scene.shapes.push(Shape::Spot { at: game.place(game.play.board.grid.centre()) });
}

fn draw_play(game: &Soccer, scene: &mut Scene) {
    let board = &game.play.board;
    let last_ply = game.trail.last().map(|kick| kick.ply);
    let mut trail_end = board.ball;
    for kick in game.trail.iter() {
        let from = usize::from(kick.from);
        trail_end = board.grid.neighbour(from, kick.step);
        scene.shapes.push(Shape::Stroke {
            from: game.place(from),
            to: game.place(trail_end),
            seat: kick.seat,
            ply: kick.ply,
        });
        if Some(kick.ply) == last_ply {
            if scene.last_seat.replace(kick.seat).is_none() {
                scene.last_turn.push(game.gesture(Effect::Pick, from));
            }
            scene.last_turn.push(game.gesture(Effect::Stroke, trail_end));
        }
    }
    scene.shapes.push(Shape::Ball { at: game.place(board.ball) });
    if trail_end != board.ball && game.play.standing.result.is_none() {
        let scored = board.grid.scorer_at(trail_end).is_some();
        let key = if scored { "soccer-kick-off" } else { "soccer-stuck-kick-off" };
        scene.notices.push(Notice { key, seat: Some(game.play.standing.mover) });
    }
}

pub(crate) fn overlay(game: &Soccer) -> Vec<Shape> {
    let (board, standing) = (&game.play.board, game.play.standing);
    if standing.result.is_some() {
        return Vec::new();
    }
    let ends = board.reach().points.into_iter().filter(|&point| board.ends_turn(point));
    ends.map(|point| match board.grid.scorer_at(point) {
        Some(seat) => Shape::Threat { at: game.place(point), seat },
        None => Shape::Reach { at: game.place(point), seat: standing.mover },
    })
    .collect()
}
