//! A scene in characters. Seats differ by letter as well as colour.

use std::fmt;

use anstyle::{AnsiColor, Style};
use quadrille_games::{Game, Lattice, Point, Seat, Shape};

const MARKS: [char; Seat::MAX] = ['O', 'X', 'T', 'S'];
const COLOURS: [AnsiColor; Seat::MAX] = [AnsiColor::Blue, AnsiColor::Red, AnsiColor::Green, AnsiColor::Magenta];
const FAINT: Style = Style::new().dimmed();

pub fn mark(seat: Seat) -> char {
    MARKS[seat.index()]
}

fn ink(seat: Seat) -> Style {
    COLOURS[seat.index()].on_default()
}

pub struct Drawing {
    rows: Vec<Vec<(char, Style)>>,
    /// Characters to a square, across and down.
    scale: [f32; 2],
}

impl Drawing {
    /// The game's position. Where a turn starts from one place, the next steps are written around it.
    pub fn of(game: &Game) -> Drawing {
        let scene = game.scene();
        let scale = if scene.lattice == Lattice::Points { [4.0, 2.0] } else { [3.0, 1.0] };
        let (columns, rows) = ((scene.width + 2) as f32 * scale[0], (scene.height + 2) as f32 * scale[1]);
        let mut drawing =
            Drawing { rows: vec![vec![(' ', Style::new()); columns as usize + 1]; rows as usize + 1], scale };
        let last_ply = game.turns().len().checked_sub(1).map(|ply| ply as u32);
        for shape in &scene.shapes {
            drawing.draw(shape, scene.lattice, last_ply);
        }
        let nodes = game.step_graph().nodes;
        for (target, text) in
            nodes.first().filter(|start| start.gesture.is_some()).map_or(&[][..], |start| &start.edges)
        {
            if let Some(gesture) = &nodes[*target as usize].gesture {
                drawing.write(gesture.at, text, AnsiColor::Yellow.on_default());
            }
        }
        drawing
    }

    fn draw(&mut self, shape: &Shape, lattice: Lattice, last_ply: Option<u32>) {
        let fresh_ink = |seat, ply| if Some(ply) == last_ply { ink(seat).bold() } else { ink(seat) };
        match *shape {
            Shape::Ground { at, size } => self.dot(at, size, lattice),
            Shape::Goal { at, size, seat, .. } => {
                self.write([at[0] + size[0] / 2.0, at[1] + size[1] / 2.0], &format!("{}", mark(seat)), ink(seat));
            }
            Shape::Border { from, to } if lattice == Lattice::Points => self.line(from, to, ['═', '║'], Style::new()),
            Shape::Marking { from, to } => self.line(from, to, ['╌', '╎'], Style::new()),
            Shape::Stroke { from, to, seat, ply } => {
                let pens = if Some(ply) == last_ply { ['━', '┃'] } else { ['─', '│'] };
                self.line(from, to, pens, fresh_ink(seat, ply));
            }
            Shape::Shade { at, seat: Some(seat), ply: Some(ply) } if Some(ply) == last_ply => {
                self.write(at, "▓▓▓", ink(seat));
            }
            Shape::Shade { at, .. } => self.write(at, "░░░", Style::new()),
            Shape::Piece { at, seat, out: false } => self.write(at, &mark(seat).to_string(), ink(seat).bold()),
            Shape::Piece { at, seat, out: true } => self.write(at, &mark(seat).to_lowercase().to_string(), FAINT),
            Shape::Ball { at } => self.write(at, "●", Style::new().bold()),
            Shape::Label { at, ref text } => self.write(at, text, FAINT),
            _ => {}
        }
    }

    fn dot(&mut self, corner: Point, size: Point, lattice: Lattice) {
        let (inset, extra) = if lattice == Lattice::Points { (0.0, 1) } else { (0.5, 0) };
        for y in 0..size[1] as u32 + extra {
            for x in 0..size[0] as u32 + extra {
                self.write([corner[0] + x as f32 + inset, corner[1] + y as f32 + inset], "·", FAINT);
            }
        }
    }

    fn line(&mut self, from: Point, to: Point, [level, upright]: [char; 2], style: Style) {
        let (from, to) = (self.cell(from), self.cell(to));
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let cells = if down == 0 { across.abs() } else { down.abs() }.max(1);
        let per_square = self.scale[usize::from(down != 0)] as i32;
        for step in 0..=cells {
            let cell = (from.0 + across * step / cells, from.1 + down * step / cells);
            let Some(under) = self.at(cell) else { continue };
            let pen = match (across, down) {
                _ if step % per_square == 0 => '+',
                (_, 0) => level,
                (0, _) => upright,
                _ if matches!(under.0, '╲' | '╱') => '╳',
                _ if across * down > 0 => '╲',
                _ => '╱',
            };
            *under = (pen, style);
        }
    }

    fn write(&mut self, centre: Point, text: &str, style: Style) {
        let (column, row) = self.cell(centre);
        for (column, character) in (column - text.chars().count() as i32 / 2..).zip(text.chars()) {
            if let Some(under) = self.at((column, row)) {
                *under = (character, style);
            }
        }
    }

    fn cell(&self, [x, y]: Point) -> (i32, i32) {
        (((x + 1.0) * self.scale[0]) as i32, ((y + 1.0) * self.scale[1]) as i32)
    }

    fn at(&mut self, (column, row): (i32, i32)) -> Option<&mut (char, Style)> {
        self.rows.get_mut(usize::try_from(row).ok()?)?.get_mut(usize::try_from(column).ok()?)
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for row in &self.rows {
            let Some(last) = row.iter().rposition(|(character, _)| *character != ' ') else { continue };
            for (character, style) in &row[..=last] {
                write!(formatter, "{style}{character}{style:#}")?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}
