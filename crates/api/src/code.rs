//! The codes by which programs tell refusals apart.

use serde::Serialize;
use utoipa::ToSchema;

macro_rules! codes {
    ($($status:literal $variant:ident $name:literal,)*) => {
        /// A kind of refusal. The message `error.CODE` says it to people, and may have a place for the `{detail}`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum Code {
            $($variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }

            /// The HTTP status.
            pub fn status(self) -> u16 {
                match self {
                    $(Code::$variant => $status,)*
                }
            }
        }
    };
}

codes! {
    400 BadRequest "bad-request",
    401 BadToken "bad-token",
    403 NotYourTurn "not-your-turn",
    403 NotYourSeat "not-your-seat",
    403 NotOrganiser "not-organiser",
    403 HintsOff "hints-off",
    403 CrossSite "cross-site",
    403 UnknownHost "unknown-host",
    403 NotAScraper "not-a-scraper",
    404 NotFound "not-found",
    405 BadMethod "bad-method",
    408 Timeout "timeout",
    409 StalePly "stale-ply",
    409 StaleVersion "stale-version",
    409 GameOver "game-over",
    409 GameNotOver "game-not-over",
    409 GameBegun "game-begun",
    409 NoOpenSeat "no-open-seat",
    409 NoOffer "no-offer",
    409 OfferPending "offer-pending",
    409 NothingToTakeBack "nothing-to-take-back",
    409 NothingToRedo "nothing-to-redo",
    409 NotDecided "not-decided",
    409 TooManyEvents "too-many-events",
    409 LinkDiffers "link-differs",
    409 RoomGame "room-game",
    409 RoomFull "room-full",
    409 RoomLocked "room-locked",
    409 RoomFinished "room-finished",
    409 AddressFull "address-full",
    409 NameTaken "name-taken",
    409 PlayerRemoved "player-removed",
    409 RoundNotOver "round-not-over",
    409 TooFewPlayers "too-few-players",
    409 NoMoreRounds "no-more-rounds",
    413 TooLarge "too-large",
    422 BadGame "bad-game",
    422 BadValue "bad-value",
    422 IllegalTurn "illegal-turn",
    422 DoesNotFit "does-not-fit",
    422 BadLink "bad-link",
    422 DamagedGame "damaged-game",
    429 RateLimited "rate-limited",
    500 Internal "internal",
    503 Busy "busy",
    503 StorageUnavailable "storage-unavailable",
    503 StorageFull "storage-full",
}

#[cfg(test)]
mod tests {
    use quadrille_text::{Message, check_wording};

    use super::Code;

    #[test]
    fn every_code_has_a_message_in_every_language() {
        for code in Code::ALL {
            assert_eq!(serde_json::json!(code), code.name());
            let key = format!("error.{}", code.name());
            let has_detail = Message::new(&key).with("detail", '\0').to_string().contains('\0');
            check_wording(None, &key, if has_detail { &["detail"] } else { &[] });
        }
    }
}
