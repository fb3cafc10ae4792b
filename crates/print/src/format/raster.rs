//! A canvas, measured in pixels, as pixels.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use crate::canvas::{Area, Canvas, Item, Text};
use crate::colour::Colour;

pub(crate) fn png(canvas: &Canvas) -> Vec<u8> {
    paint(canvas, canvas.area).encode_png().expect("writing to memory cannot fail")
}

/// Paints a part of the canvas, which must lie on whole pixels and not be empty.
pub(crate) fn paint(canvas: &Canvas, part: Area) -> Pixmap {
    let mut pixmap = Pixmap::new(part.width as u32, part.height as u32).expect("picture sizes are checked");
    let shift = Transform::from_translate(-part.left, -part.top);
    for item in canvas.items.iter().filter(|item| item.bounds().grown(2.0).touches(part)) {
        match item {
            Item::Fill(path, colour) => pixmap.fill_path(path, &solid(*colour), FillRule::Winding, shift, None),
            Item::Stroke(path, pen) => {
                let stroke = Stroke {
                    width: pen.width,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    dash: pen.dash.and_then(|dash| StrokeDash::new(dash.to_vec(), 0.0)),
                    ..Stroke::default()
                };
                pixmap.stroke_path(path, &solid(pen.colour), &stroke, shift, None);
            }
            Item::Text(text) => {
                if let Some(path) = outline(text).finish() {
                    pixmap.fill_path(&path, &solid(text.style.colour), FillRule::Winding, shift, None);
                }
            }
        }
    }
    pixmap
}

fn solid(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn outline(text: &Text) -> PathBuilder {
    let (size, weight) = (text.style.size, text.style.weight);
    let (mut path, mut left, scale) = (PathBuilder::new(), text.left(), size * weight.unit());
    for glyph in weight.glyphs(&text.text) {
        let mut tracer = Tracer(PathBuilder::new());
        weight.face().outline_glyph(glyph.id, &mut tracer);
        // A glyph's `y` runs upward from the baseline.
        let place = Transform::from_row(scale, 0.0, 0.0, -scale, left, text.at[1]);
        if let Some(shape) = tracer.0.finish().and_then(|shape| shape.transform(place)) {
            path.push_path(&shape);
        }
        left += glyph.advance * size;
    }
    path
}

struct Tracer(PathBuilder);

impl ttf_parser::OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
