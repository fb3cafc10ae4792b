//! A canvas as SVG.

use tiny_skia::{Path, PathSegment};

use crate::canvas::{Anchor, Canvas, Item, Text};
use crate::colour::Colour;
use crate::font::Weight;

/// `unit` is what the canvas is measured in: `mm`, or nothing for pixels.
pub(crate) fn write(canvas: &Canvas, unit: &str, title: &str) -> String {
    let (width, height) = (canvas.area.width, canvas.area.height);
    let items: String = canvas.items.iter().map(|item| element(item) + "\n").collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" height=\"{height}{unit}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"Noto Sans, sans-serif\">\n\
         <title>{}</title>\n{items}</svg>\n",
        escape(title)
    )
}

fn element(item: &Item) -> String {
    match item {
        Item::Fill(path, colour) => format!("<path d=\"{}\" {}/>", data(path), paint("fill", *colour)),
        Item::Stroke(path, pen) => {
            let dash = pen.dash.map(|dash| format!(" stroke-dasharray=\"{}\"", numbers(dash))).unwrap_or_default();
            let (stroke, width) = (paint("stroke", pen.colour), numbers([pen.width]));
            format!("<path d=\"{}\" fill=\"none\" {stroke} stroke-width=\"{width}\"{dash}/>", data(path))
        }
        Item::Text(Text { at, anchor, style, text }) => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let weight = if style.weight == Weight::Bold { " font-weight=\"bold\"" } else { "" };
            let [x, y, size] = [at[0], at[1], style.size].map(|number| numbers([number]));
            // The viewer's font may be wider than ours.
            let length = match text.chars().count() > 3 && style.weight.covers(text) {
                true => format!(" textLength=\"{}\" lengthAdjust=\"spacingAndGlyphs\"", numbers([style.width(text)])),
                false => String::new(),
            };
            let (fill, text) = (paint("fill", style.colour), escape(text));
            let place = format!("x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\"{length}");
            format!("<text {place} font-size=\"{size}\"{weight} {fill}>{text}</text>")
        }
    }
}

fn paint(attribute: &str, Colour([red, green, blue, alpha]): Colour) -> String {
    let colour = format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"");
    if alpha == u8::MAX { colour } else { format!("{colour} {attribute}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0) }
}

fn data(path: &Path) -> String {
    let segments = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", numbers([to.x, to.y])),
        PathSegment::LineTo(to) => format!("L{}", numbers([to.x, to.y])),
        PathSegment::QuadTo(by, to) => format!("Q{}", numbers([by.x, by.y, to.x, to.y])),
        PathSegment::CubicTo(by, then, to) => format!("C{}", numbers([by.x, by.y, then.x, then.y, to.x, to.y])),
        PathSegment::Close => "Z".to_owned(),
    });
    segments.collect()
}

fn numbers<const N: usize>(numbers: [f32; N]) -> String {
    numbers.map(|number| ((number * 100.0).round() / 100.0).to_string()).join(" ")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
