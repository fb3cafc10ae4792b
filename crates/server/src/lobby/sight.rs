//! What one person may see of another, as pieces of SQL. `$1` is who looks, or is empty. `$who` names a row of `people`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::refusal::LobbyRefusal;
use crate::app::App;
use crate::error::ApiResult;
use crate::storage::{Flag, Standing, statement};

const _: () = assert!(Standing::Club as i64 == 5, "`hidden!` has it written out");

/// Whether one of the two has blocked the other, or `$who` is barred.
macro_rules! out_of_reach {
    ($who:literal) => {
        concat! {
            "(EXISTS (SELECT 1 FROM blocks WHERE blocks.person = $1 AND blocks.blocked = ", $who, ".id)
            OR EXISTS (SELECT 1 FROM blocks WHERE blocks.blocked = $1 AND blocks.person = ", $who, ".id)
            OR EXISTS (SELECT 1 FROM barred WHERE barred.person = ", $who, ".id))"
        }
    };
}
pub(super) use out_of_reach;

/// Whether they are an unlisted pupil, seen from outside their club.
macro_rules! hidden {
    ($who:literal) => {
        concat! {
            "(", $who, ".pupil = 1 AND ", $who, ".listed = 0 AND ", $who, ".id <> $1 AND NOT EXISTS (
                SELECT 1 FROM places AS mine JOIN places AS theirs ON theirs.stream = mine.stream
                WHERE mine.person = $1 AND mine.standing = 5 AND theirs.person = ", $who, ".id))"
        }
    };
}
pub(super) use hidden;

macro_rules! shown_name {
    ($who:literal) => {
        concat!("CASE WHEN NOT ", $crate::lobby::sight::hidden!($who), " THEN ", $who, ".name END")
    };
}
pub(super) use shown_name;

/// Reads a [`Flag`] into a plain field.
pub(super) fn flag<'de, D: serde::Deserializer<'de>>(number: D) -> Result<bool, D::Error> {
    Ok(Flag::deserialize(number)?.0)
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(super) struct Somebody {
    pub id: String,
    /// Null if they have none, or are a club's pupil whose name is not yours to see.
    pub name: Option<String>,
}

/// A person as another sees them.
#[derive(Deserialize)]
pub(super) struct Seen {
    pub id: String,
    pub name: Option<String>,
    #[serde(deserialize_with = "flag")]
    pub bot: bool,
    /// An unlisted pupil, whoever looks.
    #[serde(deserialize_with = "flag")]
    pub sheltered: bool,
    /// Whether the one who looks may send them a challenge.
    #[serde(deserialize_with = "flag")]
    pub reachable: bool,
}

pub(super) async fn seen(app: &App, viewer: &str, person: &str) -> ApiResult<Seen> {
    let sql = concat! {
        "SELECT id, ", shown_name!("people"), ", bot, pupil * (1 - listed),
        CAST(CASE WHEN ", hidden!("people"), " OR ", out_of_reach!("people"), " THEN 0 ELSE 1 END AS BIGINT)
        FROM people WHERE id = $2"
    };
    Ok(app.storage.row(statement!(sql, viewer, person)).await?.ok_or(LobbyRefusal::NoPerson)?)
}
