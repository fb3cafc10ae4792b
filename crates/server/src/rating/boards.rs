//! Which games may be rated, and the computer's fixed ratings, as each game's guide gives them.

use std::collections::HashMap;
use std::sync::LazyLock;

use quadrille_api::game::{Occupant, Setup, Table};
use quadrille_games::KINDS;
use serde::Deserialize;

use super::glicko::Strength;
use super::refusal::RatingRefusal;
use crate::error::{ApiResult, require};
use crate::person::Asker;

#[derive(Deserialize)]
struct Guide {
    rated: Option<Rated>,
}

#[derive(Deserialize)]
struct Rated {
    boards: Vec<String>,
    levels: Vec<f64>,
}

/// Of a game's name, or of a spec in its standard form.
fn rated(spec: &str) -> Result<&'static Rated, RatingRefusal> {
    static ALL: LazyLock<HashMap<&str, Rated>> = LazyLock::new(|| {
        let read = |guide| serde_json::from_str::<Guide>(guide).expect("the guides are tested").rated;
        KINDS.iter().filter_map(|kind| Some((kind.name(), read(kind.guide().about)?))).collect()
    });
    ALL.get(spec.split(':').next().unwrap_or_default()).ok_or(RatingRefusal::Never)
}

pub(super) fn level_strength(kind: &str, level: u8) -> Option<Strength> {
    let &rating = rated(kind).ok()?.levels.get(usize::from(level).checked_sub(1)?)?;
    Some(Strength { rating, deviation: 0.0 })
}

/// Refuses a spec, in its standard form, on which people cannot play for rating.
pub(crate) fn check_board(spec: &str) -> ApiResult<()> {
    let boards = &rated(spec)?.boards;
    require(boards.iter().any(|board| board == spec), RatingRefusal::Board { boards: boards.join(", ") })
}

/// Refuses a new game that is to be rated and cannot be.
pub(crate) fn check(setup: &Setup, is_person: bool) -> ApiResult<()> {
    if !setup.rated {
        return Ok(());
    }
    check_board(&setup.game)?;
    let own = setup.seats.iter().filter(|seat| matches!(seat, Occupant::Human { key, .. } if *key == setup.host));
    require(own.count() == 1, RatingRefusal::Seats)?;
    if setup.seats.iter().any(|seat| matches!(seat, Occupant::Engine { .. })) {
        let measured = &rated(&setup.game)?.boards[0];
        require(setup.game == *measured, RatingRefusal::ComputerBoard { board: measured.clone() })?;
    }
    require(is_person, RatingRefusal::NoPerson)
}

/// A rated game's open seat is for a person, and not for its maker.
pub(crate) async fn check_joiner(asker: &Asker, table: &Table) -> ApiResult<()> {
    if !table.setup.rated {
        return Ok(());
    }
    let person = asker.person.as_ref().ok_or(RatingRefusal::NoPerson)?;
    require(!person.keys_in(&asker.app, &table.id).await?.contains(&table.setup.host), RatingRefusal::Seats)
}

#[cfg(test)]
mod tests {
    use quadrille_games::Level;

    use super::*;

    #[test]
    fn standard_boards_have_two_seats_and_each_level_a_higher_rating() {
        for Rated { boards, levels } in KINDS.iter().filter_map(|kind| rated(kind.name()).ok()) {
            assert!(!boards.is_empty());
            for board in boards {
                let game = quadrille_games::start(board).unwrap();
                assert_eq!((&game.spec(), game.seats()), (board, 2));
            }
            assert!(levels.len() == usize::from(Level::FULL.number()) && levels.is_sorted());
        }
    }
}
