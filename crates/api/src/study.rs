//! Calls for records, reviews and puzzles.

use std::time::Duration;

use base64::Engine;
use quadrille_games::{Computer, Game, KINDS, Limits, Reason, Seat, quote};
use quadrille_study::puzzle::{self, Judgement, Puzzle, PuzzleError};
use quadrille_study::review::{Bookmark, Conclusion, ReviewedTurn, Reviewer};
use quadrille_study::{Ending, Format, JsonRecord, Message, ReadOptions, Record};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::error::within;
use crate::positions::Played;
use crate::{ApiResult, Code, Refusal, refusals, require};

/// The longest request that carries records.
pub const LARGEST_RECORDS: usize = 4 << 20;
/// About how long one call of [`ReviewPlan::run`] or [`judge`] works.
pub const STUDY_TIME: Duration = Duration::from_secs(1);
const GAMES_A_PAGE: usize = 200;
const MOST_TURNS_A_CALL: usize = 20;

refusals! {
    enum StudyRefusal {
        TextOrBytes = "request-text-or-base64" as BadRequest,
        NoRecord = "request-no-record" as BadRequest,
        Encoding { name: String } = "field-encoding" as BadValue,
        Base64 { why: String } = "field-base64" as BadValue,
        NoSuchPly { ply: usize } = "no-such-ply" as BadValue,
        NoSuchWinner { seat: Seat } = "no-such-winner" as BadValue,
        NoSuchPuzzle { id: String } = "no-such-puzzle" as NotFound,
    }
}

#[derive(Deserialize, ToSchema)]
pub struct ReadRequest {
    /// Pasted records, in any format.
    pub text: Option<String>,
    /// Or a file's bytes.
    pub base64: Option<String>,
    /// The encoding of those bytes, where they have no byte-order mark. Else it is the one that the record names, or UTF-8.
    #[schema(example = "windows-1250")]
    pub encoding: Option<String>,
    /// The game of bare move lists, where it is not the standard one.
    pub game: Option<String>,
    /// How many games to leave out.
    #[serde(default)]
    pub skip: usize,
    /// The language of notes and errors; English if left out.
    #[serde(default)]
    pub lang: String,
}

#[derive(Serialize, ToSchema)]
pub struct Readings {
    /// At most 200.
    pub games: Vec<GameRead>,
    pub more: bool,
    /// Whether some of these games have bytes that do not fit the encoding, so that another should be named.
    pub wrong_encoding: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum GameRead {
    Good {
        line: usize,
        #[schema(value_type = JsonRecord)]
        record: Box<Record>,
        /// What was guessed or left out.
        notes: Vec<String>,
    },
    Bad {
        line: usize,
        turn: Option<usize>,
        error: String,
    },
}

pub fn read_records(request: ReadRequest) -> ApiResult<Readings> {
    let options = read_options(request.encoding.as_deref(), request.game.as_deref())?;
    let bytes = match (request.text, request.base64) {
        // A text is decoded already, whatever it says of itself, and the mark keeps it so.
        (Some(text), None) => format!("\u{feff}{text}").into_bytes(),
        (None, Some(base64)) => from_base64(&base64)?,
        _ => return Err(StudyRefusal::TextOrBytes.into()),
    };
    let mut readings = quadrille_study::read(&*bytes, &options).skip(request.skip);
    let mut wrong_encoding = false;
    let games = readings.by_ref().take(GAMES_A_PAGE).map(|reading| match reading {
        Ok(read) => {
            wrong_encoding |= read.misread_bytes.is_some();
            GameRead::Good { line: read.line, record: Box::new(read.record), notes: texts(&read.notes, &request.lang) }
        }
        Err(error) => {
            wrong_encoding |= error.has_misread_bytes;
            GameRead::Bad { line: error.line, turn: error.turn, error: error.reason_in(&request.lang) }
        }
    });
    Ok(Readings { games: games.collect(), more: readings.next().is_some(), wrong_encoding })
}

pub(crate) fn read_options(encoding: Option<&str>, game: Option<&str>) -> ApiResult<ReadOptions> {
    let mut options = ReadOptions::default();
    if let Some(name) = encoding {
        options = options.with_encoding(name).ok_or_else(|| StudyRefusal::Encoding { name: quote(name) })?;
    }
    if let Some(spec) = game {
        options = options.with_game(&quadrille_games::start(spec)?);
    }
    Ok(options)
}

pub(crate) fn from_base64(text: &str) -> ApiResult<Vec<u8>> {
    let bytes = base64::engine::general_purpose::STANDARD.decode(text.trim());
    Ok(bytes.map_err(|error| StudyRefusal::Base64 { why: error.to_string() })?)
}

#[derive(Deserialize, ToSchema)]
pub struct WriteRequest {
    /// A record as `/api/records/read` gives it. Only `game` and `turns` are needed.
    #[schema(value_type = JsonRecord)]
    pub record: Box<RawValue>,
    /// `pgn`, `json`, or a format of the record's own game.
    #[schema(example = "pgn")]
    pub format: String,
    /// The language of notes; English if left out.
    #[serde(default)]
    pub lang: String,
}

#[derive(Serialize, ToSchema)]
pub struct RecordText {
    pub text: String,
    /// What the format cannot hold.
    pub notes: Vec<String>,
}

pub fn write_record(request: WriteRequest) -> ApiResult<RecordText> {
    let format: Format = request.format.parse().map_err(|error| Code::BadValue.because(error))?;
    // Line breaks can only be spacing here, and the reader takes some of them for the start of another record.
    let json = Some(request.record.get().replace(['\r', '\n'], " ")).filter(|json| json.starts_with('{'));
    let reading = json.and_then(|json| quadrille_study::read(json.as_bytes(), &ReadOptions::default()).next());
    let mut reading = reading.ok_or(StudyRefusal::NoRecord)?.map_err(|error| match error.turn {
        Some(number) => Refusal::IllegalTurn { number, why: error.reason }.into(),
        None => Code::BadValue.because(error.reason),
    })?;
    let mut written = reading.record.write(format).map_err(|error| Code::BadValue.because(error))?;
    reading.notes.append(&mut written.notes);
    Ok(RecordText { text: written.text, notes: texts(&reading.notes, &request.lang) })
}

pub(crate) fn texts(messages: &[Message], language: &str) -> Vec<String> {
    messages.iter().map(|message| message.text(language)).collect()
}

#[derive(Deserialize, ToSchema)]
pub struct ReviewRequest {
    #[serde(flatten)]
    pub played: Played,
    /// For each position.
    #[schema(minimum = 1, maximum = 1000, default = 100)]
    pub time_ms: Option<u64>,
    /// The ply to start at.
    pub from: Option<usize>,
    /// Who won, in a game that ended off the board.
    pub winner: Option<Seat>,
    /// Why it ended there, such as `resign` or `time`. With no `winner` it was drawn.
    pub reason: Option<Reason>,
    /// From the previous answer.
    pub resume: Option<Bookmark>,
}

#[derive(Serialize, ToSchema)]
pub struct ReviewPart {
    pub turns: Vec<ReviewedTurn>,
    /// The ply where the game was lost, as far as it has been reviewed.
    pub turning_point: Option<usize>,
    /// With the last turns, if there is no such ply: a message that says why.
    pub conclusion: Option<Message>,
    /// Send it back for the next turns. Null after the last.
    pub resume: Option<Bookmark>,
}

/// A [`ReviewRequest`] that was found good.
pub struct ReviewPlan {
    game: Game,
    ending: Option<Ending>,
    bookmark: Bookmark,
    time: Duration,
    may_wait: bool,
}

impl ReviewRequest {
    pub fn checked(self) -> ApiResult<ReviewPlan> {
        let time_ms = within("time_ms", self.time_ms.unwrap_or(100), 1..=STUDY_TIME.as_millis() as u64)?;
        let game = self.played.replay()?;
        let may_wait =
            self.resume.is_some() || self.from.is_none_or(|from| from.saturating_add(1) < game.turns().len());
        let bookmark = self.resume.unwrap_or_else(|| Bookmark::at(self.from.unwrap_or(0)));
        require(bookmark.ply() <= game.turns().len(), StudyRefusal::NoSuchPly { ply: bookmark.ply() })?;
        let (winner, reason) = (self.winner, self.reason);
        if let Some(seat) = winner.filter(|winner| winner.index() >= game.seats()) {
            return Err(StudyRefusal::NoSuchWinner { seat }.into());
        }
        let ending = (winner.is_some() || reason.is_some()).then_some(Ending { winner, reason });
        Ok(ReviewPlan { game, ending, bookmark, time: Duration::from_millis(time_ms), may_wait })
    }
}

impl ReviewPlan {
    /// Reviews the next turns, asking after each whether to go on.
    /// The limits' stop drops the turn in hand, because a search that is cut short would invent mistakes.
    pub fn run(self, computer: &mut Computer, mut limits: Limits, mut go_on: impl FnMut() -> bool) -> ReviewPart {
        limits.time = Some(self.time);
        let most = (STUDY_TIME.div_duration_f32(self.time) as usize).clamp(1, MOST_TURNS_A_CALL);
        let (mut turns, mut bookmark) = (Vec::new(), self.bookmark.clone());
        let mut reviewer = Reviewer::new(&self.game, bookmark.clone(), computer, &limits);
        while let Some(turn) = reviewer.next().filter(|_| !limits.stop.is_raised()) {
            turns.push(turn);
            bookmark = reviewer.bookmark().clone();
            if turns.len() == most || !go_on() {
                break;
            }
        }
        self.part(turns, bookmark)
    }

    /// An answer with no turns, for a caller who will ask again. `None` for one who wants a certain turn.
    pub fn postponed(&self) -> Option<ReviewPart> {
        Some(self.part(Vec::new(), self.bookmark.clone())).filter(|part| self.may_wait && part.resume.is_some())
    }

    fn part(&self, turns: Vec<ReviewedTurn>, bookmark: Bookmark) -> ReviewPart {
        let Conclusion { turning_point, conclusion, .. } = bookmark.conclude(&self.game, self.ending);
        let resume = (bookmark.ply() < self.game.turns().len()).then_some(bookmark);
        ReviewPart { turns, turning_point, conclusion: conclusion.filter(|_| resume.is_none()), resume }
    }
}

#[derive(Serialize, ToSchema)]
pub struct PuzzleList {
    pub puzzles: Vec<PuzzleEntry>,
}

#[derive(Serialize, ToSchema)]
pub struct PuzzleEntry {
    pub id: &'static str,
    /// The game's name, without options.
    pub game: &'static str,
    pub theme: String,
    #[schema(minimum = 1, maximum = 5)]
    pub difficulty: u8,
    /// Whether it is one of the beginners' puzzles of grade 1.
    pub easy: bool,
    /// A formula of its grade and length, on the scale of players' ratings.
    pub rating: u32,
    /// False where its spec switches a further rule on.
    pub standard: bool,
}

pub fn puzzles() -> PuzzleList {
    let entries = KINDS.iter().map(|kind| kind.name()).flat_map(|game| {
        let entry = move |it: &'static Puzzle| PuzzleEntry {
            id: &it.id,
            game,
            theme: it.theme.to_string(),
            difficulty: it.difficulty,
            easy: it.easy,
            rating: it.rating(),
            standard: it.has_standard_rules(),
        };
        puzzle::shipped(game).iter().map(entry)
    });
    PuzzleList { puzzles: entries.collect() }
}

/// A shipped puzzle, by its id, as `GAME-YYYY-MM-DD` or as `GAME-YYYY-MM-DD-gradeN`.
pub fn puzzle(id: &str) -> ApiResult<&'static Puzzle> {
    puzzle::by_id(id).or_else(|| daily_puzzle(id)).ok_or_else(|| StudyRefusal::NoSuchPuzzle { id: quote(id) }.into())
}

fn daily_puzzle(id: &str) -> Option<&'static Puzzle> {
    let (id, grade) = id.rsplit_once("-grade").map_or((id, None), |(id, grade)| (id, Some(grade)));
    let [day, month, year, game] = id.rsplitn(4, '-').collect::<Vec<_>>()[..] else { return None };
    let month = month.parse::<u8>().ok()?.try_into().ok()?;
    let date = time::Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()?;
    let day = date.to_julian_day().try_into().ok()?;
    match grade {
        Some(grade) => puzzle::of_day_and_grade(game, day, grade.parse().ok()?),
        None => puzzle::of_day(game, day),
    }
}

#[derive(Deserialize, ToSchema)]
pub struct Attempt {
    pub id: String,
    /// All turns since the puzzle's position, ending with the attempt.
    pub turns: Vec<String>,
}

/// Keeps to the time and the stop of `limits`.
pub fn judge(attempt: Attempt, limits: &Limits) -> ApiResult<Judgement> {
    puzzle(&attempt.id)?.judge_within(&attempt.turns, limits).map_err(|error| match error {
        PuzzleError::Undecided => Code::Busy.because(error),
        PuzzleError::IllegalTurn { .. } => Code::IllegalTurn.because(error),
        _ => Code::BadValue.because(error),
    })
}
