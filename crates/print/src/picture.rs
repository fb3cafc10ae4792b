//! Positions and games as they look in the app.

use quadrille_games::{Game, Reason, Scene, Seat};
use quadrille_study::Ending;
use serde::Deserialize;

use crate::Language;
use crate::board::{self, Board, Look, Mark};
use crate::canvas::{Anchor, Area, Canvas, Pen, Point};
use crate::ending::{self, Outcome};
use crate::error::{PrintError, Quantity, replay, within};
use crate::font::TextStyle;
use crate::format::{gif, raster, svg};
use crate::words::Words;

const SMALLEST_SIZE: u32 = 64;
const MOST_GIF_BYTES: usize = 2_000_000;
/// A longer game shows several turns in each frame.
const MOST_FRAMES: usize = 200;
const MOST_MARKS: usize = 200;

/// A picture's file format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PictureFormat {
    /// The last position, as shapes and text.
    Svg,
    /// The last position, as pixels.
    #[default]
    Png,
    /// The whole game, animated, in under 2 MB.
    Gif,
}

impl PictureFormat {
    /// Such as `image/png`.
    pub fn media_type(self) -> &'static str {
        match self {
            PictureFormat::Svg => "image/svg+xml",
            PictureFormat::Png => "image/png",
            PictureFormat::Gif => "image/gif",
        }
    }

    /// Such as `png`.
    pub fn extension(self) -> &'static str {
        ["svg", "png", "gif"][self as usize]
    }
}

/// A picture of a game, as it looks in the app.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PictureRequest {
    /// A game spec.
    pub game: String,
    /// The turns played.
    #[serde(default)]
    pub turns: Vec<String>,
    /// PNG by default.
    #[serde(default)]
    pub format: PictureFormat,
    /// The longer side in pixels, from 64 to 4096, by default 900. For a GIF at most 1200, by default 600.
    pub size: Option<u32>,
    /// The app's dark look.
    #[serde(default)]
    pub dark: bool,
    /// Whether to number the turns.
    #[serde(default)]
    pub numbers: bool,
    /// Rings and arrows on the last position, such as `Ga1` and `Ra1b2`. The first 200 are drawn.
    #[serde(default)]
    pub marks: Vec<String>,
    /// The players' names, from seat 1 on. If there is any, they stand below the board, with any result.
    #[serde(default)]
    pub names: Vec<String>,
    /// Whether the game ended, though the board may not show it. A `winner` or a `reason` says so too.
    #[serde(default)]
    pub over: bool,
    /// The winner of a game that ended off the board; none in a draw. Such a result is always shown.
    pub winner: Option<Seat>,
    /// Why it ended off the board.
    pub reason: Option<Reason>,
    /// Of the result and of a missing name: a language's code, by default `en`.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub language: Language,
}

/// Draws a picture, and gives its file's bytes.
pub fn picture(request: &PictureRequest) -> Result<Vec<u8>, PrintError> {
    let (usual, largest) = if request.format == PictureFormat::Gif { (600, 1200) } else { (900, 4096) };
    let size = within(Quantity::Pixels, request.size.unwrap_or(usual), SMALLEST_SIZE..=largest)?;
    let game = replay(&request.game, &request.turns)?;
    let look = if request.dark { &Look::DARK } else { &Look::LIGHT };
    let stated = ending::stated(&game, request.over, request.winner, request.reason)?;
    let words = Words { language: request.language, kind: game.kind() };
    let mut caption = Caption::new(&game, &request.names, stated, &words);
    if request.names.iter().all(|name| name.trim().is_empty()) {
        // A bare position stays bare, unless the board cannot tell how it ended.
        caption.names.clear();
        caption.outcome.take_if(|_| game.status().over && request.reason != Some(Reason::Ruling));
    }
    let scene = game.scene();
    let marks = request.marks.iter().take(MOST_MARKS).map(|text| Mark::read(text, &scene));
    let marks: &Vec<_> = &marks.collect::<Result<_, _>>()?;
    let picture = Picture { game: &game, look, numbers: request.numbers, marks, caption: &caption };
    Ok(match request.format {
        PictureFormat::Svg => svg::write(&picture.frame(&game, size), "", &game.spec()).into_bytes(),
        PictureFormat::Png => raster::png(&picture.frame(&game, size)),
        PictureFormat::Gif => picture.gif_under(size, MOST_GIF_BYTES),
    })
}

/// What a chat app shows beside a link to a game.
#[derive(Clone, Debug)]
pub struct LinkPreview<'a> {
    game: &'a Game,
    title: String,
    caption: Caption,
}

impl<'a> LinkPreview<'a> {
    /// The picture's width and height in pixels.
    pub const SIZE: [u32; 2] = [1200, 630];

    /// An empty name is an unknown one. `ending` counts where the game did not end on the board.
    pub fn new(game: &'a Game, names: &[String], ending: Option<Ending>, language: Language) -> LinkPreview<'a> {
        let words = Words { language, kind: game.kind() };
        LinkPreview { game, title: words.of_game("title"), caption: Caption::new(game, names, ending, &words) }
    }

    /// The game's name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Who plays, and any result.
    pub fn description(&self) -> String {
        let players = self.caption.names.join(" – ");
        self.caption.outcome.iter().fold(players, |players, outcome| format!("{players} · {}", outcome.sentence()))
    }

    /// The position beside the title, the names and any result.
    pub fn png(&self) -> Vec<u8> {
        let picture =
            Picture { game: self.game, look: &Look::LIGHT, numbers: false, marks: &[], caption: &self.caption };
        let mut canvas = Canvas::new(Area::new([0.0; 2], LinkPreview::SIZE.map(|side| side as f32)));
        let mut text = canvas.area.grown(-30.0);
        picture.lay_on_paper(&mut canvas, &picture.board(&self.game.scene()), text.take_left(610.0));
        text.take_left(20.0);
        let Caption { names, outcome } = &self.caption;
        let rows = names.len() + usize::from(outcome.is_some());
        text.take_top((text.height - 100.0 - 70.0 * rows as f32) / 2.0);
        let style = TextStyle::bold(64.0).coloured(picture.look.ink).squeezed(&self.title, text.width - 12.0);
        canvas.write([text.left + 12.0, text.take_top(100.0).centre()[1]], Anchor::Start, style, &self.title);
        for index in 0..names.len() {
            picture.draw_name(&mut canvas, text.take_top(70.0), index);
        }
        picture.draw_outcome(&mut canvas, text.take_top(70.0));
        raster::png(&canvas)
    }
}

/// What stands beside a board.
#[derive(Clone, Debug, Default)]
struct Caption {
    /// One for each seat, or none.
    names: Vec<String>,
    outcome: Option<Outcome>,
}

impl Caption {
    fn new(game: &Game, names: &[String], stated: Option<Ending>, words: &Words) -> Caption {
        let names = words.names(names, game.seats());
        // A long name must leave room for the reason.
        let short: Vec<_> = names.iter().map(|name| TextStyle::bold(1.0).shorten(name, 14.0)).collect();
        let is_over = game.status().over || stated.is_some();
        Caption { outcome: is_over.then(|| Outcome::of(game, stated, &short, words)), names }
    }
}

struct Picture<'a> {
    game: &'a Game,
    look: &'a Look,
    numbers: bool,
    marks: &'a [Mark],
    caption: &'a Caption,
}

impl Picture<'_> {
    fn gif_under(&self, size: u32, most_bytes: usize) -> Vec<u8> {
        let turns = self.game.turns();
        // Some inks come only with the first round, and a player's who is out fades.
        let samples = [0, self.game.seats(), turns.len()].map(|plies| self.frame(&self.game.rewound(plies), size));
        let mut stride = turns.len().div_ceil(MOST_FRAMES).max(1);
        loop {
            let mut game = self.game.rewound(0);
            let frames = (0..turns.len().div_ceil(stride) + 1).map(|index| {
                for turn in &turns[game.turns().len()..turns.len().min(index * stride)] {
                    game.play(turn).expect("a played turn plays again");
                }
                self.frame(&game, size)
            });
            // A long game runs faster, to end within about a minute.
            let delay = (6000 / frames.len()).clamp(30, 70) as u16;
            match gif::write(frames, &samples, delay, most_bytes) {
                Some(bytes) => return bytes,
                None if stride < turns.len() => stride *= 2,
                None => return self.gif_under(size / 2, most_bytes),
            }
        }
    }

    fn board(&self, scene: &Scene) -> Canvas {
        Board { highlight: true, numbers: self.numbers, ..Board::new(scene, self.look) }.draw()
    }

    /// The game as it stood at some time. The result has its room from the start, and shows at the end, as marks do.
    fn frame(&self, so_far: &Game, size: u32) -> Canvas {
        let (mut board, Caption { names, outcome }) = (self.board(&so_far.scene()), self.caption);
        let (rows, row_height) = (names.len().div_ceil(2), board.area.width.max(4.0) / 10.0);
        let mut below = Area { top: board.area.bottom(), ..board.area };
        for (index, cell) in below.take_top(row_height * rows as f32).cells(2, rows, 0.0).take(names.len()).enumerate()
        {
            self.draw_name(&mut board, cell, index);
        }
        let last_row = below.take_top(if outcome.is_some() { row_height } else { 0.0 });
        if so_far.turns().len() == self.game.turns().len() {
            self.draw_outcome(&mut board, last_row);
            self.marks.iter().for_each(|mark| mark.draw(&mut board, self.look));
        }
        board.area = board.area.joined(last_row).grown(0.25);
        let scale = board.scale_to_fit(Area::around([0.0; 2], size as f32));
        let pixels = [board.area.width, board.area.height].map(|side| (side * scale).round().max(1.0));
        let mut canvas = Canvas::new(Area::new([0.0; 2], pixels));
        let whole = canvas.area;
        self.lay_on_paper(&mut canvas, &board, whole);
        canvas
    }

    /// Fills the canvas with squared paper, on whose lines the board lies.
    fn lay_on_paper(&self, canvas: &mut Canvas, board: &Canvas, place: Area) {
        let (look, scale) = (self.look, board.scale_to_fit(place));
        let first_line =
            |axis: usize| (place.centre()[axis] - board.area.centre()[axis] * scale).rem_euclid(scale) - scale;
        let corner: Point = [first_line(0), first_line(1)];
        let ruled = Area::new(corner, [canvas.area.width - corner[0], canvas.area.height - corner[1]]);
        canvas.fill(canvas.area.outline(), look.paper);
        canvas.stroke(board::ruling(ruled, scale), Pen::new(look.ruling, (scale / 45.0).max(scale.min(12.0) / 12.0)));
        canvas.fit(board, place);
    }

    fn draw_name(&self, canvas: &mut Canvas, mut row: Area, index: usize) {
        let (seat, name) = (Seat::from_index(index), &self.caption.names[index]);
        self.draw_mark(canvas, &mut row, seat);
        let style = TextStyle::regular(row.height * 0.52).coloured(self.look.seat(seat));
        // Smaller type first, and only then an ellipsis.
        let style = TextStyle { size: style.squeezed(name, row.width * 0.99).size.max(style.size / 2.0), ..style };
        let name = style.shorten(name, row.width);
        canvas.write([row.left, row.centre()[1]], Anchor::Start, style, &name);
    }

    fn draw_outcome(&self, canvas: &mut Canvas, mut row: Area) {
        let Some(outcome) = &self.caption.outcome else { return };
        outcome.winner.iter().for_each(|&winner| self.draw_mark(canvas, &mut row, winner));
        let (style, text) = (TextStyle::bold(row.height * 0.48).coloured(self.look.ink), outcome.sentence());
        canvas.write([row.left, row.centre()[1]], Anchor::Start, style.squeezed(&text, row.width), &text);
    }

    /// At the left of a row, whose room it takes.
    fn draw_mark(&self, canvas: &mut Canvas, row: &mut Area, seat: Seat) {
        let side = row.height;
        canvas.fit(&board::mark(seat, self.look), row.take_left(side).grown(-0.22 * side));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_gives_up_frames_and_then_size_to_stay_under_its_limit() {
        let mut game = quadrille_games::start("amazons:size=5x5").unwrap();
        while let Some(turn) = game.random_turn(|choices| choices / 2) {
            game.play(&turn).unwrap();
        }
        let picture =
            Picture { game: &game, look: &Look::LIGHT, numbers: false, marks: &[], caption: &Caption::default() };
        let whole = picture.gif_under(128, usize::MAX).len();
        for limit in [whole, whole / 4] {
            assert!(picture.gif_under(128, limit).len() < limit);
        }
    }
}
