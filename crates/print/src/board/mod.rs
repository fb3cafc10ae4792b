//! A scene as a canvas, in units of one square.

mod hand;
mod look;
mod marks;

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use quadrille_games::{Effect, Gesture, Lattice, Scene, Seat, Shape};

pub(crate) use look::Look;
pub(crate) use marks::Mark;

use crate::canvas::{Anchor, Area, Canvas, Pen, Point, circle, lines, rectangles};
use crate::colour::Colour;
use crate::font::TextStyle;

/// A scene, and what to add to it or leave out.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub scene: &'a Scene,
    pub look: &'a Look,
    /// Coordinates in the margin.
    pub labels: bool,
    /// A highlighter's trace of the latest turn.
    pub highlight: bool,
    /// Each turn's number, where it left its last mark. Without them, a print does not tell who drew a line.
    pub numbers: bool,
    /// A turn to show in arrows.
    pub sketch: &'a [Gesture],
}

impl<'a> Board<'a> {
    pub fn new(scene: &'a Scene, look: &'a Look) -> Board<'a> {
        Board { scene, look, labels: true, highlight: false, numbers: false, sketch: &[] }
    }

    pub fn draw(self) -> Canvas {
        let shown = |shape: &&Shape| self.labels || !matches!(shape, Shape::Label { .. });
        let paper = Area::new([0.0; 2], [self.scene.width as f32, self.scene.height as f32]).grown(0.25);
        let labels = self.scene.shapes.iter().filter(shown).filter_map(|shape| match shape {
            Shape::Label { at, .. } => Some(Area::around(*at, 0.6)),
            _ => None,
        });
        let mut canvas = Canvas::new(labels.fold(paper, Area::joined));
        let layer_of = |shape: &Shape| match shape {
            Shape::Ground { .. } | Shape::Goal { .. } => 0,
            Shape::Piece { .. } | Shape::Ball { .. } => 2,
            _ => 1,
        };
        for layer in 0..3 {
            for shape in self.scene.shapes.iter().filter(shown).filter(|shape| layer_of(shape) == layer) {
                self.draw_shape(&mut canvas, shape);
            }
            match layer {
                0 => self.draw_highlight(&mut canvas),
                1 => self.draw_sketch(&mut canvas),
                2 if self.numbers => self.draw_numbers(&mut canvas),
                _ => {}
            }
        }
        canvas
    }

    fn draw_shape(self, canvas: &mut Canvas, shape: &Shape) {
        let look = self.look;
        let bow = if look.is_print { 0.0 } else { 0.018 };
        match *shape {
            Shape::Ground { at, size } => self.draw_ground(canvas, Area::new(at, size)),
            Shape::Goal { at, size, seat, walled_off } => self.draw_goal(canvas, Area::new(at, size), seat, walled_off),
            Shape::Border { from, to } => {
                canvas.stroke(hand::line(from, to, bow), Pen::new(look.ink, if look.is_print { 0.11 } else { 0.085 }))
            }
            Shape::Marking { from, to } => {
                canvas.stroke(hand::line(from, to, bow), Pen::new(look.ink, if look.is_print { 0.09 } else { 0.06 }))
            }
            Shape::Spot { at } => canvas.fill(circle(at, if look.is_print { 0.13 } else { 0.09 }), look.ink),
            Shape::Stroke { from, to, seat, .. } => {
                let pen = match (look.is_print && !self.numbers, self.sketch) {
                    (false, _) => look.pen(seat),
                    (true, []) => look.pen(Seat::FIRST),
                    // Lighter, so that the arrows stand out.
                    (true, _) => Pen::new(look.ink.faded(0.6), 0.07),
                };
                canvas.stroke(hand::line(from, to, 0.04), pen);
            }
            Shape::Shade { at, seat, .. } => {
                let colour = seat.map_or(look.pencil, |seat| look.seat(seat));
                canvas.fill(Area::around(at, 0.9).outline(), colour.faded(if look.is_print { 0.2 } else { 0.1 }));
                let mirrored = seat.is_some_and(|seat| seat.number() % 2 == 0);
                canvas.stroke(hand::scribble(at, mirrored), Pen::new(colour.faded(0.62), 0.035));
            }
            Shape::Piece { at, seat, out } => {
                draw_mark(canvas, seat, at, 1.0, if out { look.pencil.faded(0.6) } else { look.seat(seat) });
            }
            Shape::Ball { at } => self.draw_ball(canvas, at),
            Shape::Label { at, ref text } => {
                let style = TextStyle::regular(if look.is_print { 0.42 } else { 0.32 }).coloured(look.pencil);
                canvas.write(at, Anchor::Middle, style, text);
            }
            _ => {}
        }
    }

    fn draw_ground(self, canvas: &mut Canvas, ground: Area) {
        canvas.fill(ground.outline(), self.look.ground);
        let pen = Pen::new(self.look.firm_ruling, if self.look.is_print { 0.028 } else { 0.022 });
        canvas.stroke(ruling(ground, 1.0), pen);
        if !self.look.is_print && self.scene.lattice == Lattice::Squares {
            let (columns, rows) = (ground.width as usize, ground.height as usize);
            let squares = ground.cells(columns, rows, 0.0).enumerate();
            let dark = squares.filter(|(index, _)| (index % columns + rows - index / columns) % 2 == 1);
            canvas.fill(rectangles(dark.map(|(_, square)| square)), self.look.chequers);
        }
    }

    fn draw_goal(self, canvas: &mut Canvas, goal: Area, seat: Seat, walled_off: bool) {
        let struck = walled_off && !self.look.is_print;
        let colour = if struck { self.look.pencil.faded(0.6) } else { self.look.seat(seat) };
        canvas.fill(goal.outline(), colour.faded(0.08));
        if !self.look.is_print {
            canvas.stroke(ruling(goal, 0.25), Pen::new(colour.faded(0.4), 0.014));
        }
        draw_mark(canvas, seat, goal.centre(), 0.72, colour);
        if struck {
            let (left, top, right, bottom) = (goal.left, goal.top, goal.right(), goal.bottom());
            let diagonals = [[[left, top], [right, bottom]], [[left, bottom], [right, top]]];
            canvas.stroke(lines(diagonals), Pen::new(colour, 0.05));
        }
    }

    fn draw_ball(self, canvas: &mut Canvas, at: Point) {
        let corner = |index: u8, radius| hand::toward(at, (f32::from(index) / 5.0 - 0.25) * TAU, radius);
        canvas.fill(circle(at, 0.23), self.look.ball);
        canvas.stroke(circle(at, 0.23), Pen::new(self.look.ball_ink, 0.05));
        canvas.fill(lines([(0..5).map(|index| corner(index, 0.1))]), self.look.ball_ink);
        let seams = (0..5).map(|index| [corner(index, 0.1), corner(index, 0.23)]);
        canvas.stroke(lines(seams), Pen::new(self.look.ball_ink, 0.025));
    }

    fn draw_highlight(self, canvas: &mut Canvas) {
        let turn = if self.highlight { &self.scene.last_turn } else { self.sketch };
        let ways = unbroken(turn).map(|way| way.iter().map(|gesture| gesture.at));
        match self.scene.lattice {
            Lattice::Points => canvas.stroke(lines(ways), Pen::new(self.look.highlighter, 0.44)),
            // On a print, grey squares would look shaded.
            Lattice::Squares if self.look.is_print => {}
            Lattice::Squares => {
                canvas.fill(rectangles(ways.flatten().map(|at| Area::around(at, 0.94))), self.look.highlighter)
            }
        }
    }

    fn draw_sketch(self, canvas: &mut Canvas) {
        let pen = Pen::new(self.look.ink, 0.115);
        if let [Gesture { effect: Effect::Place, at, .. }] = self.sketch {
            canvas.stroke(circle(*at, 0.35), Pen { dash: Some([0.01, 0.2]), ..pen });
        }
        // An arrow that flies straight back would lie on the move, so each gets a lane of its own.
        let mut bends = unbroken(self.sketch).flat_map(<[_]>::array_windows);
        let has_lanes = bends.any(|[from, to, back]| turns_back(from.at, to.at, back.at));
        let mut strokes = Vec::new();
        for [before, step] in unbroken(self.sketch).flat_map(<[_]>::array_windows) {
            let gap = |end: &Gesture| match step.effect {
                Effect::Stroke => 0.08,
                // Clear of the mark on the first square.
                _ if has_lanes && end.at == self.sketch[0].at => 0.36,
                _ if has_lanes => 0.0,
                _ => 0.25,
            };
            let aside = if has_lanes { 0.22 } else { 0.0 };
            let [shaft, head] = hand::arrow(before.at, step.at, [before, step].map(gap), aside);
            let dash = (step.effect == Effect::Shade).then_some([0.01, 0.2]);
            strokes.extend([(shaft, Pen { dash, ..pen }), (head, pen)]);
        }
        if self.scene.lattice == Lattice::Squares {
            // A blank rim keeps an arrow apart from the shading that it passes.
            strokes.iter().for_each(|(path, _)| canvas.stroke(path.clone(), Pen::new(self.look.paper, 0.27)));
        }
        strokes.into_iter().for_each(|(path, pen)| canvas.stroke(path, pen));
    }

    fn draw_numbers(self, canvas: &mut Canvas) {
        // A later turn at the same point, as in a goal, hides the earlier.
        let mut ends = BTreeMap::new();
        let mut squares = Vec::new();
        for shape in &self.scene.shapes {
            match *shape {
                Shape::Stroke { to, seat, ply, .. } => _ = ends.insert(ply, (to, seat)),
                Shape::Shade { at, seat: Some(seat), ply: Some(ply) } => squares.push((ply, (at, seat))),
                _ => {}
            }
        }
        let radius = if self.scene.lattice == Lattice::Points { 0.22 } else { 0.3 };
        for (ply, (at, seat)) in ends.into_iter().chain(squares) {
            let (number, colour) = ((ply + 1).to_string(), self.look.seat(seat));
            canvas.fill(circle(at, radius), self.look.paper);
            canvas.stroke(circle(at, radius), Pen::new(colour, 0.02));
            let style = TextStyle::bold(radius * 1.25).coloured(colour).squeezed(&number, radius * 1.7);
            canvas.write(at, Anchor::Middle, style, &number);
        }
    }
}

/// The parts of a turn between which the pen is lifted.
fn unbroken(turn: &[Gesture]) -> impl Iterator<Item = &[Gesture]> {
    turn.chunk_by(|_, next| next.effect != Effect::Pick)
}

/// Whether the way through three points turns straight back at the second.
fn turns_back(from: Point, at: Point, to: Point) -> bool {
    let [one, other] = [from, to].map(|end| [end[0] - at[0], end[1] - at[1]]);
    one[0] * other[1] == one[1] * other[0] && one[0] * other[0] + one[1] * other[1] > 0.0
}

/// A seat's mark, to stand beside a name.
pub(crate) fn mark(seat: Seat, look: &Look) -> Canvas {
    let mut canvas = Canvas::new(Area::around([0.0; 2], 0.76));
    draw_mark(&mut canvas, seat, [0.0; 2], 1.0, look.seat(seat));
    canvas
}

fn draw_mark(canvas: &mut Canvas, seat: Seat, at: Point, scale: f32, colour: Colour) {
    let (path, is_cross) = (hand::mark(seat, at, scale), seat == Seat::SECOND);
    if !is_cross {
        canvas.fill(path.clone(), colour.faded(0.14));
    }
    canvas.stroke(path, Pen::new(colour, scale * if is_cross { 0.135 } else { 0.115 }));
}

/// Lines across an area, `step` apart from its top left corner.
pub(crate) fn ruling(area: Area, step: f32) -> tiny_skia::PathBuilder {
    let places = |start: f32, length: f32| (0..=(length / step) as u32).map(move |index| start + index as f32 * step);
    let columns = places(area.left, area.width).map(|x| [[x, area.top], [x, area.bottom()]]);
    lines(columns.chain(places(area.top, area.height).map(|y| [[area.left, y], [area.right(), y]])))
}
