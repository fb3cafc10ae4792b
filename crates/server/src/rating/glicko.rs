//! The arithmetic. Each game is a rating period of its own, and time away changes nothing.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};
use utoipa::ToSchema;

/// A rating with a greater deviation is provisional.
pub(super) const SETTLED: f64 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
}

/// An opponent, as they stood before the game.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub(super) struct Strength {
    pub rating: f64,
    pub deviation: f64,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating { rating: 1500.0, deviation: 350.0, volatility: 0.06, games: 0 }
    }
}

impl Rating {
    pub(super) fn strength(self) -> Strength {
        Strength { rating: self.rating, deviation: self.deviation }
    }

    /// After a period's games, each with its score in half points.
    pub(super) fn after(self, games: &[(Strength, u8)]) -> Rating {
        let game = |&(Strength { rating, deviation }, halves): &(Strength, u8)| {
            let outcome = match halves {
                0 => Outcomes::LOSS,
                1 => Outcomes::DRAW,
                _ => Outcomes::WIN,
            };
            (Glicko2Rating { rating, deviation, ..Glicko2Rating::new() }, outcome)
        };
        let before = Glicko2Rating { rating: self.rating, deviation: self.deviation, volatility: self.volatility };
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&before, &Vec::from_iter(games.iter().map(game)), &Glicko2Config::new());
        Rating { rating, deviation, volatility, games: self.games + games.len() as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From Glickman's "Example of the Glicko-2 system", which rounds as it goes.
    #[test]
    fn agrees_with_glickmans_worked_example() {
        let games = [(1400.0, 30.0, 2), (1550.0, 100.0, 0), (1700.0, 300.0, 0)]
            .map(|(rating, deviation, halves)| (Strength { rating, deviation }, halves));
        let after = Rating { deviation: 200.0, ..Rating::default() }.after(&games);
        assert!((after.rating - 1464.06).abs() < 0.02 && (after.deviation - 151.52).abs() < 0.01, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }
}
