//! Puzzle worksheets, with their answers on pages of their own.

use qrcodegen::{QrCode, QrCodeEcc};
use quadrille_games::{Game, quote};
use quadrille_study::puzzle::{self, Puzzle};
use serde::Deserialize;

use super::page::{self, BODY, GAP, HEADING, Paper, RULE, SMALL, STRONG};
use super::rules::About;
use super::{Sheet, diagram};
use crate::canvas::{Area, Canvas, lines, rectangles};
use crate::colour::Colour;
use crate::error::{BadValue, PrintError, Quantity, replay, within};
use crate::words::Words;

const MOST_PUZZLES: u32 = 60;
const COLUMNS: usize = 2;
const ROWS: usize = 3;
const QR_SIDE: f32 = 19.0;
/// The blank that scanners need around a code.
const QR_MARGIN: f32 = 3.0;
/// Keeps a QR code's modules large enough for a phone.
const LONGEST_ADDRESS: usize = 200;

/// A worksheet of the puzzles that come with Quadrille.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = PuzzleSheet))]
#[serde(default)]
#[non_exhaustive]
pub struct Puzzles {
    /// From 1 to 60; 6 by default, which fill a page.
    pub count: Option<u32>,
    /// From 1 to 5. By default the grades are mixed, easiest first.
    pub grade: Option<u32>,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// Where the app is served, such as `https://example.org`. Without it there are no QR codes.
    pub address: Option<String>,
    /// Whether to take the puzzles of the game's variant for a pen, as blank boards do. True by default.
    pub pen: bool,
}

impl Default for Puzzles {
    fn default() -> Puzzles {
        Puzzles { count: None, grade: None, seed: 0, address: None, pen: true }
    }
}

impl Puzzles {
    pub(super) fn lay_out(&self, game: &Game, paper: Paper, words: &Words) -> Result<Sheet, PrintError> {
        let (name, about) = (game.kind().name(), About::of(game));
        let with_pen = about.with_pen(&quadrille_games::start(name)?);
        if puzzle::shipped(name).is_empty() {
            return Err(BadValue::NoPuzzles { game: name }.into());
        } else if game.spec() != name && game.spec() != with_pen {
            return Err(BadValue::PuzzlesWithOptions { name }.into());
        }
        let spec = if self.pen { with_pen } else { game.spec() };
        let is_by_rule = |puzzle: &&Puzzle| about.is_for_pen(&puzzle.game) == about.is_for_pen(&spec);
        let pool = puzzle::shipped(name).iter().filter(is_by_rule).collect();
        let (address, chosen) = (self.checked_address()?, self.choose(pool)?);
        let rule = about.statement(&quadrille_games::start(&spec)?, words);
        let set = words.fill("sheet-puzzles-set", "seed", self.seed);
        let title = words.fill("sheet-puzzles-title", "game", words.of_game("title"));
        let answers_title = words.fill("sheet-answers-title", "game", words.of_game("title"));
        let answers_help = format!("{} {}", words.say("sheet-answers-help"), words.of_game("notation"));
        let (mut questions, mut answers) = (Vec::new(), Vec::new());
        for puzzles in Vec::from_iter((1..).zip(chosen)).chunks(COLUMNS * ROWS) {
            let mut question = page::begin(paper.upright(), &title, &rule, &set);
            let mut answer = page::begin(paper.upright(), &answers_title, &rule, &set);
            let (mut asking, mut answering) = (page::body(paper.upright()), page::body(paper.upright()));
            let mut line = asking.take_top(8.0);
            page::run(&mut question, &mut line, BODY, &words.say("sheet-puzzles-name"));
            let baseline = line.centre()[1] + 1.5;
            question.stroke(lines([[[line.left, baseline], [line.left + 80.0, baseline]]]), RULE);
            question.paragraph(&mut asking, BODY, &words.of_game("puzzles-help"));
            answer.paragraph(&mut answering, BODY, &answers_help);
            question.paragraph(&mut asking, STRONG, &rule.text);
            answer.paragraph(&mut answering, BODY, &rule.text);
            let [asking, answering] = [asking, answering].map(|mut area| {
                area.take_top(2.0);
                area.cells(COLUMNS, ROWS, GAP)
            });
            for (&(number, puzzle), (asking, answering)) in puzzles.iter().zip(asking.zip(answering)) {
                let card = Card { number, puzzle, game: replay(&puzzle.game, &puzzle.after)?, words };
                card.ask(&mut question, asking, address);
                card.answer(&mut answer, answering);
            }
            questions.push(question);
            answers.push(answer);
        }
        questions.append(&mut answers);
        Ok(Sheet::new(questions, title, &set, words, spec))
    }

    fn checked_address(&self) -> Result<Option<&str>, BadValue> {
        let Some(address) = self.address.as_deref().map(str::trim) else { return Ok(None) };
        let host = ["http://", "https://"].iter().find_map(|scheme| address.strip_prefix(scheme));
        let plain = !address.contains(|letter: char| letter.is_whitespace() || letter.is_control());
        if host.is_some_and(|host| !host.is_empty() && !host.starts_with('/'))
            && plain
            && address.len() <= LONGEST_ADDRESS
        {
            return Ok(Some(address.trim_end_matches('/')));
        }
        Err(BadValue::Address { address: quote(address), most: LONGEST_ADDRESS })
    }

    /// Each puzzle draws its own lot, so that a set hardly changes when the collection grows.
    fn choose(&self, mut pool: Vec<&'static Puzzle>) -> Result<Vec<&'static Puzzle>, BadValue> {
        let count =
            within(Quantity::Puzzles, self.count.unwrap_or((COLUMNS * ROWS) as u32), 1..=MOST_PUZZLES)? as usize;
        let grade = self.grade.map(|grade| within(Quantity::Grade, grade, 1..=5)).transpose()?;
        pool.retain(|puzzle| grade.is_none_or(|grade| u32::from(puzzle.difficulty) == grade));
        if pool.len() < count {
            return Err(BadValue::FewPuzzles { count: pool.len() });
        }
        pool.sort_by_cached_key(|puzzle| lot(self.seed, &puzzle.id));
        pool.truncate(count);
        pool.sort_by_key(|puzzle| puzzle.difficulty);
        Ok(pool)
    }
}

/// Written out, so that no release of a library can change a teacher's set.
fn lot(seed: u64, id: &str) -> u64 {
    let mix = |state: u64| (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23);
    id.bytes().fold(mix(!seed), |state, byte| mix(mix(state ^ u64::from(byte))))
}

struct Card<'a> {
    number: usize,
    puzzle: &'a Puzzle,
    game: Game,
    words: &'a Words,
}

impl Card<'_> {
    /// The number, who is to play, and the grade.
    fn head(&self, page: &mut Canvas, cell: &mut Area) {
        let mut line = cell.take_top(6.0);
        page::run(page, &mut line, HEADING, &format!("{}.", self.number));
        page::mark(page, &mut line, self.puzzle.seat, 3.2);
        page::run(page, &mut line, STRONG, &self.words.say("sheet-to-play"));
        let grade = self.words.fill("sheet-grade", "grade", self.puzzle.difficulty);
        page::run(page, &mut line, SMALL, &format!("{grade} · {}", self.puzzle.id));
    }

    fn ask(&self, page: &mut Canvas, mut cell: Area, address: Option<&str>) {
        self.head(page, &mut cell);
        let task = self.puzzle.task.text_in(self.words.language);
        page.fitted_paragraphs(cell.take_top(2.0 * BODY.line_height() + 1.0), BODY, &[task]);
        cell.width -= address.map_or(0.0, |_| QR_SIDE + QR_MARGIN);
        let board = place(page, &diagram::draw(&self.game, &[], true), cell);
        if let Some(address) = address {
            let beside = Area::new([board.right() + QR_MARGIN, board.top + 2.0], [QR_SIDE; 2]);
            page.fit(&qr_code(&format!("{address}/puzzles/{}", self.puzzle.id)), beside);
        }
    }

    fn answer(&self, page: &mut Canvas, mut cell: Area) {
        self.head(page, &mut cell);
        let (line, right) = (&self.puzzle.solution, self.puzzle.solutions());
        // Never cut short: a teacher would mark a missing turn wrong.
        page.paragraph(&mut cell, STRONG, &right.join(&format!(" {} ", self.words.say("sheet-answers-or"))));
        if line.len() > 1 {
            page.paragraph(&mut cell, SMALL, &self.words.fill("sheet-answers-line", "turns", line.join(", ")));
        }
        place(page, &diagram::draw(&self.game, &self.game.after(&line[0]).scene().last_turn, true), cell);
    }
}

/// At the top left of a cell, as large as fits.
fn place(page: &mut Canvas, drawing: &Canvas, cell: Area) -> Area {
    let scale = drawing.scale_to_fit(cell).min(10.0);
    page.fit(drawing, Area::new([cell.left, cell.top], [drawing.area.width * scale, drawing.area.height * scale]))
}

fn qr_code(link: &str) -> Canvas {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).expect("the address's length is checked");
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| [x, y]));
    let dark = modules.filter(|&[x, y]| code.get_module(x, y));
    let mut canvas = Canvas::new(Area::new([0.0; 2], [code.size() as f32; 2]));
    canvas.fill(rectangles(dark.map(|at| Area::new(at.map(|place| place as f32), [1.0; 2]))), Colour::BLACK);
    canvas
}
