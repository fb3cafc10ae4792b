//! Canvases, measured in millimetres, as the pages of a vector PDF whose text can be selected.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use tiny_skia::{Path, PathSegment, Point};

use crate::canvas::{Canvas, Item, Text};
use crate::colour::Colour;
use crate::font::{Glyph, Weight};

const POINTS_A_MM: f32 = 72.0 / 25.4;
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(crate) fn write(pages: &[Canvas], title: &str, language: &str) -> Vec<u8> {
    let mut pdf = Pdf::new();
    let mut ids = Ref::new(1);
    let (catalogue, tree) = (ids.bump(), ids.bump());
    let mut fonts = Weight::ALL.map(|weight| Font::new(weight, ids.bump()));
    let mut kids = Vec::new();
    for canvas in pages {
        let (id, contents) = (ids.bump(), ids.bump());
        pdf.stream(contents, &deflate(&content(canvas, &mut fonts))).filter(Filter::FlateDecode);
        let mut page = pdf.page(id);
        let size = Rect::new(0.0, 0.0, canvas.area.width * POINTS_A_MM, canvas.area.height * POINTS_A_MM);
        page.parent(tree).media_box(size).contents(contents);
        page.resources().fonts().pairs(fonts.iter().map(|font| (font.key(), font.id)));
        kids.push(id);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    fonts.iter().for_each(|font| font.embed(&mut pdf, &mut ids));
    pdf.document_info(ids.bump()).title(TextStr(title)).creator(TextStr("Quadrille"));
    let mut catalogue = pdf.catalog(catalogue);
    // A print dialog's "fit to page" would shrink the grid.
    catalogue.pages(tree).lang(TextStr(language)).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    catalogue.finish();
    pdf.finish()
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 4)
}

fn content(canvas: &Canvas, fonts: &mut [Font; 2]) -> Vec<u8> {
    let mut content = Content::new();
    content.transform([POINTS_A_MM, 0.0, 0.0, -POINTS_A_MM, 0.0, canvas.area.height * POINTS_A_MM]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    for item in &canvas.items {
        match item {
            Item::Fill(path, colour) => {
                trace(content.set_fill_gray(grey(*colour)), path).fill_nonzero();
            }
            Item::Stroke(path, pen) => {
                content.set_stroke_gray(grey(pen.colour)).set_line_width(pen.width);
                trace(content.set_dash_pattern(pen.dash.into_iter().flatten(), 0.0), path).stroke();
            }
            Item::Text(text @ Text { style, .. }) => {
                let font = &mut fonts[style.weight as usize];
                content.set_fill_gray(grey(style.colour)).begin_text().set_font(font.key(), style.size);
                content.set_text_matrix([1.0, 0.0, 0.0, -1.0, text.left(), text.at[1]]);
                content.show(Str(&font.encode(&text.text))).end_text();
            }
        }
    }
    content.finish().into_vec()
}

/// Sheets are black on white, so a colour is only the grey that it makes on the paper.
fn grey(Colour([_, green, _, alpha]): Colour) -> f32 {
    1.0 - f32::from(u8::MAX - green) * f32::from(alpha) / (255.0 * 255.0)
}

fn trace<'content>(content: &'content mut Content, path: &Path) -> &'content mut Content {
    use PathSegment::{Close, CubicTo, LineTo, MoveTo, QuadTo};
    let round = |number: f32| (number * 1000.0).round() / 1000.0;
    let curve = |content: &mut Content, points: [Point; 3]| {
        let [[x1, y1], [x2, y2], [x, y]] = points.map(|point| [point.x, point.y].map(round));
        content.cubic_to(x1, y1, x2, y2, x, y);
    };
    let toward = |by: Point, end: Point| Point::from_xy((end.x + 2.0 * by.x) / 3.0, (end.y + 2.0 * by.y) / 3.0);
    let mut here = Point::zero();
    for segment in path.segments() {
        match segment {
            MoveTo(to) => _ = content.move_to(round(to.x), round(to.y)),
            LineTo(to) => _ = content.line_to(round(to.x), round(to.y)),
            // PDF has only cubic curves.
            QuadTo(by, to) => curve(content, [toward(by, here), toward(by, to), to]),
            CubicTo(by, then, to) => curve(content, [by, then, to]),
            Close => _ = content.close_path(),
        }
        if let MoveTo(to) | LineTo(to) | QuadTo(_, to) | CubicTo(_, _, to) = segment {
            here = to;
        }
    }
    content
}

/// One weight of the font, and the part of it that the document uses.
struct Font {
    weight: Weight,
    id: Ref,
    remapper: GlyphRemapper,
    /// By their numbers in the subset.
    used: BTreeMap<u16, Glyph>,
}

impl Font {
    fn new(weight: Weight, id: Ref) -> Font {
        Font { weight, id, remapper: GlyphRemapper::new(), used: BTreeMap::new() }
    }

    fn key(&self) -> Name<'static> {
        Name([b"R", b"B"][self.weight as usize])
    }

    fn encode(&mut self, text: &str) -> Vec<u8> {
        let codes = self.weight.glyphs(text).flat_map(|glyph| {
            let code = self.remapper.remap(glyph.id.0);
            self.used.entry(code).or_insert(glyph);
            code.to_be_bytes()
        });
        codes.collect()
    }

    /// PDF wants six capitals in front that tell this subset from others.
    fn name(&self) -> String {
        let hash = self.used.values().fold(0_u64, |hash, glyph| hash.wrapping_mul(65_599) ^ u64::from(glyph.letter));
        let tag: String = hash.to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        format!("{tag}+NotoSans-{:?}", self.weight)
    }

    fn embed(&self, pdf: &mut Pdf, ids: &mut Ref) {
        let (descendant, descriptor, to_unicode, file) = (ids.bump(), ids.bump(), ids.bump(), ids.bump());
        let name = self.name();
        let name = Name(name.as_bytes());
        pdf.type0_font(self.id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);

        let mut font = pdf.cid_font(descendant);
        font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        font.cid_to_gid_map_predefined(Name(b"Identity"));
        font.widths().consecutive(1, self.used.values().map(|glyph| glyph.advance * 1000.0));
        font.finish();

        let face = self.weight.face();
        let scaled = |units: i16| f32::from(units) * self.weight.unit() * 1000.0;
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(scaled);
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(f32::from(face.weight().to_number()) / 5.0)
            .font_file2(file);

        let mut letters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.used.iter().for_each(|(&code, glyph)| letters.pair(code, glyph.letter));
        pdf.cmap(to_unicode, &letters.finish());

        let subset = subsetter::subset(self.weight.font_file(), 0, &self.remapper).expect("the font is sound");
        pdf.stream(file, &deflate(&subset)).filter(Filter::FlateDecode).pair(Name(b"Length1"), subset.len() as i32);
    }
}
