//! The arrows and rings that people draw on a position, written as in PGN's `[%cal]` and `[%csl]`.

use quadrille_games::{Lattice, Scene, quote};

use super::{Look, hand};
use crate::canvas::{Canvas, Pen, Point, circle};
use crate::error::BadValue;

const COLOURS: &str = "GRBY";

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    colour: usize,
    from: Point,
    /// A ring has none.
    to: Option<Point>,
}

impl Mark {
    /// Reads a ring such as `Ga1` or an arrow such as `Ra1b2`, which must lie within the scene.
    pub fn read(text: &str, scene: &Scene) -> Result<Mark, BadValue> {
        let read = || {
            let colour = COLOURS.find(text.chars().next()?)?;
            let (from, rest) = take_place(&text[1..], scene)?;
            if rest.is_empty() {
                return Some(Mark { colour, from, to: None });
            }
            let (to, rest) = take_place(rest, scene)?;
            rest.is_empty().then_some(Mark { colour, from, to: (to != from).then_some(to) })
        };
        read().ok_or_else(|| BadValue::Mark { text: quote(text) })
    }

    pub fn draw(self, canvas: &mut Canvas, look: &Look) {
        let [blue, red, green, _] = look.seats;
        let colour = [green, red, blue, look.amber][self.colour].faded(0.7);
        match self.to {
            Some(to) => {
                for path in hand::arrow(self.from, to, [0.15, 0.1], 0.0) {
                    canvas.stroke(path, Pen::new(colour, 0.16));
                }
            }
            None => canvas.stroke(circle(self.from, 0.42), Pen::new(colour, 0.11)),
        }
    }
}

/// Columns go `a` to `z` and on with `aa`; rows count from 1 at the bottom.
fn take_place<'text>(text: &'text str, scene: &Scene) -> Option<(Point, &'text str)> {
    let split = |text: &'text str, is_part: fn(&u8) -> bool| text.split_at(text.bytes().take_while(is_part).count());
    let (letters, rest) = split(text, u8::is_ascii_lowercase);
    let (digits, rest) = split(rest, u8::is_ascii_digit);
    let column = letters.bytes().fold(0.0, |column, letter| column * 26.0 + f32::from(letter - b'a' + 1));
    let row = f32::from(digits.parse::<u16>().ok()?);
    let inset = if scene.lattice == Lattice::Squares { 0.5 } else { 1.0 };
    let (width, height) = (scene.width as f32, scene.height as f32);
    let [x, y] = [column - inset, height - row + inset];
    ((0.0..=width).contains(&x) && (0.0..=height).contains(&y)).then_some(([x, y], rest))
}
