//! The codes by which programs tell refusals apart.

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

macro_rules! codes_by_status {
    ($($status:literal: $($code:ident),+;)*) => {
        /// A kind of refusal. The message `error.CODE` says it to people, and may have a place for the `{detail}`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum Code {
            $($($code,)+)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$code,)+)*];

            /// The HTTP status.
            pub fn status(self) -> u16 {
                match self {
                    $($(Code::$code)|+ => $status,)*
                }
            }
        }
    };
}

codes_by_status! {
    400: BadRequest;
    401: BadToken, BadCard, BadCode;
    403: Barred, NotAvailable, NotYourChallenge, PeopleOnly, ListOff,
        NotYourTurn, NotYourSeat, NotOrganiser, HintsOff, RatedGame, PairedGame, CrossSite, UnknownHost, NotAScraper, BadInvitation;
    404: NotFound;
    405: BadMethod;
    408: Timeout;
    409: StalePly, StaleVersion, GameOver, GameNotOver, GameBegun, NoOpenSeat, NoOffer, OfferPending, NoDraw, NotGone,
        NothingToTakeBack, NothingToRedo, NotDecided, TooManyEvents, LinkDiffers, RoomGame, RoomFull, RoomLocked,
        RoomFinished, AddressFull, NameTaken, PlayerRemoved, RoundNotOver, TooFewPlayers, PersonFull, NoMoreRounds,
        ChallengeTaken, OwnChallenge, ClubExists, ClubFull, CardElsewhere, LastOrganiser;
    413: TooLarge;
    422: BadGame, BadValue, IllegalTurn, DoesNotFit, BadLink, DamagedGame, BadClubFile;
    429: RateLimited;
    500: Internal;
    503: Busy, StorageUnavailable, StorageFull;
}

impl fmt::Display for Code {
    /// The same word as in JSON.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[cfg(test)]
mod tests {
    use quadrille_text::{Message, check_wording};

    use super::Code;

    #[test]
    fn every_code_has_a_message_in_every_language() {
        for code in Code::ALL {
            let key = format!("error.{code}");
            let has_detail = Message::new(&key).with("detail", '\0').to_string().contains('\0');
            check_wording(None, &key, if has_detail { &["detail"] } else { &[] });
        }
    }
}
