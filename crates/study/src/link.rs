//! A whole game as friends send it to each other: format 1 of the offline app's link.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use quadrille_games::{Reason, Seat};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// No game packs better than this, and anything that does is refused before it fills the memory.
const BEST_PACKING: usize = 32;

/// The JSON in a link, not yet checked against the rules. A record has no place for its series.
#[derive(Serialize, Deserialize)]
pub struct Link<Series = IgnoredAny> {
    /// The same on every device.
    pub id: String,
    /// The spec.
    pub game: String,
    /// One for each seat.
    pub players: Vec<Player>,
    /// The seat of whoever opens it on a device that does not know the game.
    pub seat: Seat,
    /// Every turn so far.
    pub turns: Vec<String>,
    /// An end that the board does not show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<End>,
    /// The games before this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<Series>,
}

/// A person or a computer.
#[derive(Serialize, Deserialize)]
pub struct Player {
    /// A person's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A computer's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
}

/// An end that the board does not show.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct End {
    /// Nobody, in a draw or a game called off.
    pub winner: Option<Seat>,
    /// Such as a resignation.
    pub reason: Reason,
    /// The seats that a count places, the last place first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub out: Vec<Seat>,
}

impl Link {
    /// Reads `1`, the JSON as zlib in base64url, and `1` again.
    // The app leaves this wrapping to the browser's zlib, to keep its first download small.
    pub fn unpack(text: &str) -> Option<Link> {
        let packed = BASE64_URL_SAFE_NO_PAD.decode(text.strip_prefix('1')?.strip_suffix('1')?).ok()?;
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&packed, BEST_PACKING * packed.len());
        serde_json::from_slice(&json.ok()?).ok()
    }
}
