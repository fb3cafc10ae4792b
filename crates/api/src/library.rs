//! Calls for the app's library, which takes in and gives out files of any size a piece at a time.

use quadrille_games::PositionKey;
use quadrille_study::{JsonRecord, Place, Record, explore};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::ApiResult;
use crate::error::within;
use crate::study::{RecordText, WriteRequest, from_base64, read_options, texts, write_record};

const MOST_WRITTEN: u64 = 2_000;

#[derive(Deserialize, ToSchema)]
pub struct PieceRequest {
    /// The file's bytes from the `offset` of `from` on, as many as you like. 3,000,000 are always enough.
    pub base64: String,
    /// The previous answer's `next`. Left out at the start of the file.
    pub from: Option<Place>,
    /// Whether the file ends with these bytes.
    pub last: bool,
    /// The file's encoding, where it has no byte-order mark. Else it is the one that the record names, or UTF-8.
    #[schema(example = "windows-1250")]
    pub encoding: Option<String>,
    /// The game of bare move lists, where it is not the standard one.
    pub game: Option<String>,
    /// The language of notes and errors; English if left out.
    #[serde(default)]
    pub lang: String,
}

#[derive(Serialize, ToSchema)]
pub struct PieceRead {
    /// At most 2,000.
    pub games: Vec<FileGame>,
    /// Null at the end of the file. If its `offset` has not moved, send more bytes.
    pub next: Option<Place>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum FileGame {
    Good {
        line: usize,
        #[schema(value_type = JsonRecord)]
        record: Box<Record>,
        /// Those of the position at the start, and after each turn of the main line.
        #[schema(value_type = Vec<u64>)]
        keys: Vec<PositionKey>,
        /// By seat.
        ratings: Vec<Option<u16>>,
        /// What was guessed or left out.
        notes: Vec<String>,
        /// Whether some of its bytes do not fit the encoding, so that another should be named.
        misread: bool,
    },
    Bad {
        line: usize,
        turn: Option<usize>,
        error: String,
        misread: bool,
    },
}

pub fn read_piece(request: PieceRequest) -> ApiResult<PieceRead> {
    let PieceRequest { base64, from, last, encoding, game, lang } = request;
    let options = read_options(encoding.as_deref(), game.as_deref())?;
    let piece = quadrille_study::read_piece(&from_base64(&base64)?, from.as_ref(), last, &options);
    let games = piece.games.into_iter().map(|reading| match reading {
        Ok(read) => FileGame::Good {
            line: read.line,
            keys: read.record.game().keys(),
            ratings: explore::ratings(&read.record),
            record: Box::new(read.record),
            notes: texts(&read.notes, &lang),
            misread: read.misread_bytes.is_some(),
        },
        Err(error) => FileGame::Bad {
            line: error.line,
            turn: error.turn,
            error: error.reason_in(&lang),
            misread: error.has_misread_bytes,
        },
    });
    Ok(PieceRead { games: games.collect(), next: piece.next })
}

#[derive(Deserialize, ToSchema)]
pub struct PgnRequest {
    #[schema(value_type = Vec<JsonRecord>, max_items = 2000)]
    pub records: Vec<Box<RawValue>>,
}

pub fn write_pgn(PgnRequest { records }: PgnRequest) -> ApiResult<RecordText> {
    within("records", records.len() as u64, 0..=MOST_WRITTEN)?;
    let mut all = RecordText { text: String::new(), notes: Vec::new() };
    for record in records {
        let written = write_record(WriteRequest { record, format: "pgn".to_owned(), lang: String::new() })?;
        all.text.push_str(&written.text);
        all.notes.extend(written.notes);
    }
    Ok(all)
}
