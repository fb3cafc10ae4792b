//! Reading a file that is handed over in pieces, by a reader that keeps nothing between them.

use encoding_rs::Encoding;
use quadrille_games::transcript::ReadError;
use serde::{Deserialize, Serialize};

use super::decode::Decoder;
use super::{LONG_FILLER, MAX_BYTES, ReadOptions, Reader, Reading, State, too_long};

/// A piece of so many bytes is always enough to get further.
pub const LARGEST_PIECE: usize = 3_000_000;
const MOST_GAMES: usize = 2_000;

/// Where reading goes on in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FilePlace))]
pub struct Place {
    /// The byte at which the next piece starts.
    pub offset: u64,
    line: u32,
    #[serde(with = "by_name")]
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    encoding: &'static Encoding,
    /// Whether the encoding is that of a byte-order mark, or the user's.
    named: bool,
    /// Whether it is within a game that was too long.
    skipping: bool,
}

/// What a piece held.
#[derive(Debug)]
pub struct Piece {
    /// At most 2,000.
    pub games: Vec<Result<Reading, ReadError>>,
    /// `None` at the end of the file. If it is where this piece began, a longer one is needed.
    pub next: Option<Place>,
}

/// Reads the games that are whole in a piece of a file, which starts at `from` or else at the file's start.
///
/// Piece after piece gives the games that [`read`](crate::read) gives.
pub fn read_piece(bytes: &[u8], from: Option<&Place>, ends_file: bool, options: &ReadOptions) -> Piece {
    let from = from.filter(|place| place.offset > 0);
    let decoder = match from {
        Some(place) => Decoder::resumed(bytes, place.encoding, place.named),
        None => Decoder::new(bytes, options.encoding),
    };
    let mut reader = Reader::new(decoder.ending_file(ends_file), options);
    if let Some(place) = from {
        reader.line = place.line as usize;
        reader.state = if place.skipping { State::InOversizedGame } else { State::BetweenGames };
    }
    if let Err(error) = reader.fill(usize::MAX) {
        return Piece { games: vec![Err(error)], next: None };
    }

    let mut games = Vec::new();
    let (mut position, mut line, mut state) = (0, reader.line, reader.state);
    while games.len() < MOST_GAMES && state != State::Done {
        let found = reader.step();
        if !ends_file && !is_settled(reader.text.len() - position, reader.position - position) {
            break;
        }
        games.extend(found.transpose());
        (position, line, state) = (reader.position, reader.line, reader.state);
    }
    if state == State::Done && ends_file {
        return Piece { games, next: None };
    }
    let mut used = reader.decoder.bytes_for(bytes, position);
    if used == 0 && bytes.len() >= LARGEST_PIECE {
        // So many bytes with so little text are no record.
        games.push(Err(too_long(line)));
        (used, line, state) = (bytes.len(), line + reader.text.matches('\n').count(), State::InOversizedGame);
    }
    let next = Place {
        offset: from.map_or(0, |place| place.offset).saturating_add(used as u64),
        line: line.try_into().unwrap_or(u32::MAX),
        encoding: reader.decoder.encoding(),
        named: reader.decoder.is_named(),
        skipping: state == State::InOversizedGame,
    };
    Piece { games, next: Some(next) }
}

/// Whether what was `taken` of the text `ahead` stays the same whatever follows the piece. A list is read in a view of
/// up to four times its lines.
fn is_settled(ahead: usize, taken: usize) -> bool {
    ahead > MAX_BYTES || ahead >= 5 * taken + LONG_FILLER
}

mod by_name {
    use encoding_rs::Encoding;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(encoding: &&'static Encoding, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(encoding.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static Encoding, D::Error> {
        let name = String::deserialize(deserializer)?;
        Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| D::Error::custom("unknown encoding"))
    }
}
