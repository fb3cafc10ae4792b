//! A position as a drawing.

use quadrille_core::{Effect, Gesture, Lattice, Notice, Point, Scene, Shape};

use super::grid::Cell;
use super::square::column_letter;
use super::{Amazons, Square, Step};

pub(super) fn centre(position: &Amazons, square: Square) -> Point {
    [square.column() as f32 + 0.5, (position.height() - square.row()) as f32 - 0.5]
}

pub(super) fn gesture(position: &Amazons, step: Step) -> Option<Gesture> {
    let (effect, square) = match step {
        Step::Pick(square) => (Effect::Pick, square),
        Step::Move(square) if position.is_paper() => (Effect::MoveAndShade, square),
        Step::Move(square) => (Effect::Move, square),
        Step::Shoot(square) => (Effect::Shade, square),
        Step::Place(square) => (Effect::Place, square),
        Step::Leave(_) => return None,
    };
    Some(Gesture { effect, at: centre(position, square), name: square.to_string() })
}

pub(super) fn draw(position: &Amazons) -> Scene {
    let mut scene = Scene::new(position.width() as u32, position.height() as u32, Lattice::Squares);
    scene.shapes = blank_board(position.width(), position.height());
    scene.shapes.extend(position.squares().filter_map(|square| {
        let at = centre(position, square);
        match position.grid[square] {
            Cell::Empty => None,
            Cell::Amazon(seat) => Some(Shape::Piece { at, seat, out: !position.is_in(seat) }),
            Cell::Blocked(by) => {
                Some(Shape::Shade { at, seat: by.map(|(seat, _)| seat), ply: by.map(|(_, ply)| ply.into()) })
            }
        }
    }));
    if let Some((seat, steps)) = &position.last_turn {
        scene.last_seat = Some(*seat);
        scene.last_turn = steps.iter().filter_map(|&step| gesture(position, step)).collect();
    }
    if !position.is_over() {
        scene.notices.extend(position.out.iter().map(|&seat| Notice { key: "amazons-out", seat: Some(seat) }));
        scene.notices.extend(position.is_separated().then_some(Notice { key: "amazons-separated", seat: None }));
    }
    scene
}

fn blank_board(columns: usize, rows: usize) -> Vec<Shape> {
    let (width, height) = (columns as f32, rows as f32);
    let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height], [0.0, 0.0]];
    let mut shapes = vec![Shape::Ground { at: [0.0, 0.0], size: [width, height] }];
    shapes.extend(corners.array_windows().map(|&[from, to]| Shape::Border { from, to }));
    for column in 0..columns {
        shapes.push(Shape::Label { at: [column as f32 + 0.5, height + 0.4], text: column_letter(column).to_string() });
    }
    for row in 1..=rows {
        shapes.push(Shape::Label { at: [-0.4, height - row as f32 + 0.5], text: row.to_string() });
    }
    shapes
}
