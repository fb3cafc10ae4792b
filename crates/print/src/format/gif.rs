//! Canvases of one size, measured in pixels, as an animated GIF.
//!
//! Each frame repaints only the rectangle in which items changed, and stores only the pixels that did.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::raster::paint;
use crate::canvas::{Area, Canvas, Item, Pen};

const UNCHANGED: u8 = u8::MAX;
/// In hundredths of a second.
const LAST_DELAY: u16 = 400;

/// Animates `frames` in the colours of `samples`, which are some of them. `None` as soon as the file reaches `most_bytes`.
pub(crate) fn write(
    frames: impl ExactSizeIterator<Item = Canvas>,
    samples: &[Canvas],
    delay: u16,
    most_bytes: usize,
) -> Option<Vec<u8>> {
    let in_memory = "writing to memory cannot fail";
    let (whole, count) = (samples[0].area, frames.len());
    let (width, height) = (whole.width as usize, whole.height as usize);
    let mut palette = Palette::of(samples.iter().map(|sample| paint(sample, whole)));
    let mut table = palette.colours.concat();
    table.resize(3 * 256, 0);
    let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &table).expect(in_memory);
    encoder.set_repeat(Repeat::Infinite).expect(in_memory);

    let mut shown = vec![UNCHANGED; width * height];
    let mut earlier = HashMap::new();
    for (index, canvas) in frames.enumerate() {
        let items = canvas.items.iter().map(|item| (fingerprint(item), item.bounds())).collect();
        let part = changed_part(&std::mem::replace(&mut earlier, items), &earlier, whole);
        let (left, top, part_width) = (part.left as usize, part.top as usize, part.width as usize);
        let pixmap = paint(&canvas, part);
        let pixels = colours(&pixmap).enumerate().map(|(at, colour)| {
            let index = palette.index(colour);
            let before = std::mem::replace(&mut shown[(top + at / part_width) * width + left + at % part_width], index);
            if before == index { UNCHANGED } else { index }
        });
        let frame = Frame {
            left: left as u16,
            top: top as u16,
            width: part_width as u16,
            height: part.height as u16,
            delay: if index + 1 == count { LAST_DELAY } else { delay },
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: pixels.collect(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).expect(in_memory);
        if encoder.get_ref().len() + 1 >= most_bytes {
            return None;
        }
    }
    Some(encoder.into_inner().expect(in_memory))
}

/// The whole pixels around the items that only one of two frames has. Never empty.
fn changed_part(before: &HashMap<u64, Area>, after: &HashMap<u64, Area>, whole: Area) -> Area {
    let changed = [(before, after), (after, before)].into_iter().flat_map(|(one, other)| {
        one.iter().filter(|(fingerprint, _)| !other.contains_key(fingerprint)).map(|(_, bounds)| *bounds)
    });
    let part = changed.reduce(Area::joined).unwrap_or(Area::around([0.0; 2], 0.0)).grown(2.0);
    let (left, top) =
        (part.left.floor().clamp(0.0, whole.width - 1.0), part.top.floor().clamp(0.0, whole.height - 1.0));
    let right = part.right().ceil().clamp(left + 1.0, whole.width);
    Area::new([left, top], [right - left, part.bottom().ceil().clamp(top + 1.0, whole.height) - top])
}

fn fingerprint(item: &Item) -> u64 {
    let mut hasher = DefaultHasher::new();
    match item {
        Item::Fill(path, colour) | Item::Stroke(path, Pen { colour, .. }) => {
            (matches!(item, Item::Fill(..)), colour).hash(&mut hasher);
            path.points().iter().for_each(|point| [point.x.to_bits(), point.y.to_bits()].hash(&mut hasher));
        }
        Item::Text(text) => (text.at.map(f32::to_bits), &text.text, text.style.colour).hash(&mut hasher),
    }
    hasher.finish()
}

fn colours(pixmap: &Pixmap) -> impl Iterator<Item = [u8; 3]> {
    pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
}

/// One table for all frames, in which the flat colours are exact, so that nothing flickers.
struct Palette {
    colours: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
    /// Most pixels repeat the one before.
    latest: ([u8; 3], u8),
}

impl Palette {
    const EXACT_COLOURS: usize = 64;

    /// The commonest colours, then for the blends at edges whichever is farthest from those chosen.
    fn of(samples: impl Iterator<Item = Pixmap>) -> Palette {
        let mut counts = HashMap::<_, usize>::new();
        for sample in samples {
            for run in colours(&sample).collect::<Vec<_>>().chunk_by(PartialEq::eq) {
                *counts.entry(run[0]).or_default() += run.len();
            }
        }
        let mut commonest: Vec<_> = counts.into_iter().collect();
        commonest.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
        let mut gaps = vec![u32::MAX; commonest.len()];
        let mut colours = Vec::new();
        for rank in 0..commonest.len().min(UNCHANGED.into()) {
            let farthest = (0..gaps.len()).max_by_key(|&index| gaps[index]).filter(|_| rank >= Palette::EXACT_COLOURS);
            let (chosen, _) = commonest[farthest.unwrap_or(rank)];
            gaps.iter_mut().zip(&commonest).for_each(|(gap, &(colour, _))| *gap = distance(colour, chosen).min(*gap));
            colours.push(chosen);
        }
        Palette { latest: (colours[0], 0), colours, nearest: HashMap::new() }
    }

    fn index(&mut self, colour: [u8; 3]) -> u8 {
        if self.latest.0 != colour {
            let search = || {
                (0..self.colours.len()).min_by_key(|&index| distance(colour, self.colours[index])).unwrap_or(0) as u8
            };
            self.latest = (colour, *self.nearest.entry(colour).or_insert_with(search));
        }
        self.latest.1
    }
}

fn distance(one: [u8; 3], other: [u8; 3]) -> u32 {
    let squared = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    squared(0) + squared(1) + squared(2)
}
