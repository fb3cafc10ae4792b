//! Which games count.

use quadrille_games::Seat;
use serde::Deserialize;

use crate::Record;
use crate::record::name_tags;

/// By default every game counts.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ExplorerFilter))]
pub struct Filter {
    /// Only the games of the player with this whole name, in either case.
    pub player: Option<String>,
    /// With `player`: only those in which they had this seat.
    pub seat: Option<Seat>,
    /// Only games whose players are all rated, and on average at least so highly.
    pub min_rating: Option<u16>,
    /// The same, at most so highly.
    pub max_rating: Option<u16>,
}

impl Filter {
    /// Whether a game counts.
    pub fn admits(&self, record: &Record) -> bool {
        let has_played = |player: &String| {
            let mut seats = record.names().iter().enumerate();
            let player = folded_name(player);
            seats.any(|(index, name)| self.seat.is_none_or(|seat| seat.index() == index) && folded_name(name) == player)
        };
        let is_within = |(least, most)| average_rating(&ratings(record)).is_some_and(|it| (least..=most).contains(&it));
        self.player.as_ref().is_none_or(has_played) && self.ratings().is_none_or(is_within)
    }

    /// The least and the most rating, if either is given.
    pub fn ratings(&self) -> Option<(u16, u16)> {
        self.min_rating.or(self.max_rating)?;
        Some((self.min_rating.unwrap_or(0), self.max_rating.unwrap_or(u16::MAX)))
    }
}

/// A name as it is compared.
pub fn folded_name(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Each seat's rating, from tags such as `WhiteElo`. Sites write 0 for none.
pub fn ratings(record: &Record) -> Vec<Option<u16>> {
    let rating = |seat| record.tag(&format!("{seat}Elo"))?.parse().ok().filter(|&rating| rating > 0);
    name_tags(record.names().len()).iter().map(rating).collect()
}

/// A game's rating, rounded down, if all of its players have one.
pub fn average_rating(ratings: &[Option<u16>]) -> Option<u16> {
    let sum: usize = ratings.iter().map(|rating| rating.map(usize::from)).sum::<Option<_>>()?;
    sum.checked_div(ratings.len())?.try_into().ok()
}
