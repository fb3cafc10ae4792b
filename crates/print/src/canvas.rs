//! A drawing that every format can write: filled paths, stroked paths and lines of text.

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use crate::colour::Colour;
use crate::font::TextStyle;

pub(crate) type Point = [f32; 2];

/// How a path is stroked. Its ends and corners are always round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of a dash and of the gap after it.
    pub dash: Option<[f32; 2]>,
}

impl Pen {
    pub const fn new(colour: Colour, width: f32) -> Pen {
        Pen { colour, width, dash: None }
    }
}

/// Which part of a text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Text {
    /// A point of the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub style: TextStyle,
    pub text: String,
}

impl Text {
    pub fn left(&self) -> f32 {
        match self.anchor {
            Anchor::Start => self.at[0],
            Anchor::Middle => self.at[0] - self.style.width(&self.text) / 2.0,
            Anchor::End => self.at[0] - self.style.width(&self.text),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Fill(Path, Colour),
    Stroke(Path, Pen),
    Text(Text),
}

impl Item {
    /// Holds all of its ink.
    pub fn bounds(&self) -> Area {
        let around = |path: &Path| {
            let bounds = path.bounds();
            Area::new([bounds.left(), bounds.top()], [bounds.width(), bounds.height()])
        };
        match self {
            Item::Fill(path, _) => around(path),
            Item::Stroke(path, pen) => around(path).grown(pen.width / 2.0),
            Item::Text(text) => {
                let size = text.style.size;
                Area::new([text.left(), text.at[1] - size], [text.style.width(&text.text), size * 1.25])
            }
        }
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn new([left, top]: Point, [width, height]: Point) -> Area {
        Area { left, top, width, height }
    }

    pub fn around([x, y]: Point, side: f32) -> Area {
        Area::new([x, y], [0.0; 2]).grown(side / 2.0)
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    pub fn centre(self) -> Point {
        [self.left + self.width / 2.0, self.top + self.height / 2.0]
    }

    pub fn grown(self, by: f32) -> Area {
        Area::new([self.left - by, self.top - by], [self.width + 2.0 * by, self.height + 2.0 * by])
    }

    pub fn joined(self, other: Area) -> Area {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Area::new([left, top], [self.right().max(other.right()) - left, self.bottom().max(other.bottom()) - top])
    }

    pub fn touches(self, other: Area) -> bool {
        self.left <= other.right()
            && other.left <= self.right()
            && self.top <= other.bottom()
            && other.top <= self.bottom()
    }

    /// Takes a strip off the top.
    pub fn take_top(&mut self, height: f32) -> Area {
        let strip = Area { height, ..*self };
        (self.top, self.height) = (self.top + height, self.height - height);
        strip
    }

    /// Takes a strip off the bottom.
    pub fn take_bottom(&mut self, height: f32) -> Area {
        self.height -= height;
        Area { top: self.bottom(), height, ..*self }
    }

    /// Takes a strip off the left.
    pub fn take_left(&mut self, width: f32) -> Area {
        let strip = Area { width, ..*self };
        (self.left, self.width) = (self.left + width, self.width - width);
        strip
    }

    /// Equal cells, row by row, with `gap` between them.
    pub fn cells(self, columns: usize, rows: usize, gap: f32) -> impl Iterator<Item = Area> {
        let (across, down) = ((self.width + gap) / columns as f32, (self.height + gap) / rows as f32);
        (0..columns * rows).map(move |index| {
            let at = [self.left + (index % columns) as f32 * across, self.top + (index / columns) as f32 * down];
            Area::new(at, [across - gap, down - gap])
        })
    }

    pub fn outline(self) -> PathBuilder {
        rectangles([self])
    }
}

pub(crate) fn rectangles(areas: impl IntoIterator<Item = Area>) -> PathBuilder {
    let mut path = PathBuilder::new();
    let rectangles = areas.into_iter().filter_map(|area| Rect::from_xywh(area.left, area.top, area.width, area.height));
    rectangles.for_each(|rectangle| path.push_rect(rectangle));
    path
}

pub(crate) fn circle([x, y]: Point, radius: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.push_circle(x, y, radius);
    path
}

/// Straight lines through each list of points.
pub(crate) fn lines<Line: IntoIterator<Item = Point>>(lines: impl IntoIterator<Item = Line>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (index, [x, y]) in lines.into_iter().flat_map(|line| line.into_iter().enumerate()) {
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

/// Items from the bottom layer up. `y` runs downward.
#[derive(Clone, Debug)]
pub(crate) struct Canvas {
    /// The part of the plane that is shown.
    pub area: Area,
    pub items: Vec<Item>,
}

impl Canvas {
    pub fn new(area: Area) -> Canvas {
        Canvas { area, items: Vec::new() }
    }

    pub fn fill(&mut self, path: PathBuilder, colour: Colour) {
        self.items.extend(path.finish().filter(|_| colour.0[3] > 0).map(|path| Item::Fill(path, colour)));
    }

    pub fn stroke(&mut self, path: PathBuilder, pen: Pen) {
        self.items.extend(path.finish().filter(|_| pen.colour.0[3] > 0).map(|path| Item::Stroke(path, pen)));
    }

    /// One line of text whose capitals are centred on `y`.
    pub fn write(&mut self, [x, y]: Point, anchor: Anchor, style: TextStyle, text: &str) {
        let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
        self.items.push(Item::Text(Text { at: [x, y + style.cap_height() / 2.0], anchor, style, text }));
    }

    /// Wraps text into the top of `area`, and takes that strip off it.
    pub fn paragraph(&mut self, area: &mut Area, style: TextStyle, text: &str) {
        for line in style.wrap(text, area.width) {
            let strip = area.take_top(style.line_height());
            self.write([strip.left, strip.centre()[1]], Anchor::Start, style, &line);
        }
    }

    /// Wraps texts into `area`, in smaller type if they need it.
    pub fn fitted_paragraphs(&mut self, mut area: Area, mut style: TextStyle, texts: &[String]) {
        let smallest = style.size * 0.7;
        let height = |style: TextStyle| texts.iter().map(|text| style.height(text, area.width)).sum::<f32>();
        while style.size > smallest && height(style) > area.height + 0.01 {
            style.size *= 0.95;
        }
        let lines: Vec<_> = texts.iter().flat_map(|text| style.wrap(text, area.width)).collect();
        let room = ((area.height + 0.01) / style.line_height()) as usize;
        for (number, line) in (1..=room).zip(&lines) {
            let is_cut = number == room && lines.len() > room;
            let line = if is_cut { &style.shorten(&format!("{line} …"), area.width) } else { line };
            self.paragraph(&mut area, style, line);
        }
    }

    /// The scale at which this canvas just fits `area`.
    pub fn scale_to_fit(&self, area: Area) -> f32 {
        (area.width / self.area.width).min(area.height / self.area.height)
    }

    /// Draws another canvas, as large as fits, in the middle of `area`. Gives the area that it takes.
    pub fn fit(&mut self, other: &Canvas, area: Area) -> Area {
        self.place(other, area.centre(), other.scale_to_fit(area))
    }

    /// Draws another canvas around a point. Gives the area that it takes.
    pub fn place(&mut self, other: &Canvas, centre: Point, scale: f32) -> Area {
        let shift = [0, 1].map(|axis| centre[axis] - other.area.centre()[axis] * scale);
        let transform = Transform::from_row(scale, 0.0, 0.0, scale, shift[0], shift[1]);
        let moved = |at: Point| [0, 1].map(|axis| at[axis] * scale + shift[axis]);
        self.items.extend(other.items.iter().cloned().filter_map(|item| {
            Some(match item {
                Item::Fill(path, colour) => Item::Fill(path.transform(transform)?, colour),
                Item::Stroke(path, pen) => {
                    let dash = pen.dash.map(|dash| dash.map(|length| length * scale));
                    Item::Stroke(path.transform(transform)?, Pen { width: pen.width * scale, dash, ..pen })
                }
                Item::Text(text) => {
                    let style = TextStyle { size: text.style.size * scale, ..text.style };
                    Item::Text(Text { at: moved(text.at), style, ..text })
                }
            })
        }));
        Area::new(moved([other.area.left, other.area.top]), [other.area.width * scale, other.area.height * scale])
    }
}
