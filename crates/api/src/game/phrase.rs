//! The few set phrases that players can say to each other. There is no free text.

use quadrille_games::Seat;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Phrase {
    Hello,
    GoodLuck,
    WellPlayed,
    GoodGame,
    Thanks,
    Goodbye,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct Said {
    /// The event that said it.
    pub version: u32,
    pub seat: Seat,
    pub phrase: Phrase,
}
