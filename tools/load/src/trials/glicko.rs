//! Glicko-2, from Glickman's paper. It shares no code with the server, whose ratings it checks.

use std::f64::consts::PI;

const SCALE: f64 = 173.7178;
const TAU: f64 = 0.5;

#[derive(Clone, Copy)]
pub(crate) struct Rating {
    pub rating: f64,
    pub deviation: f64,
    volatility: f64,
    pub games: u64,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating { rating: 1_500.0, deviation: 350.0, volatility: 0.06, games: 0 }
    }
}

impl Rating {
    /// After a period of one game, with a score from 0 to 1.
    pub fn after(self, opponent: Rating, score: f64) -> Rating {
        let weight = (1.0 + 3.0 * (opponent.deviation / SCALE / PI).powi(2)).sqrt().recip();
        let expected = 1.0 / (1.0 + (weight * (opponent.rating - self.rating) / SCALE).exp());
        let variance = 1.0 / (weight * weight * expected * (1.0 - expected));
        let (change, spread) = (variance * weight * (score - expected), (self.deviation / SCALE).powi(2));
        let before = 2.0 * self.volatility.ln();
        let slope = |x: f64| {
            let all = spread + variance + x.exp();
            x.exp() * (change * change - all) / (2.0 * all * all) - (x - before) / (TAU * TAU)
        };
        let (mut low, mut high) = (before - 5.0, before + 5.0);
        for _ in 0..60 {
            let middle = (low + high) / 2.0;
            *if slope(middle) > 0.0 { &mut low } else { &mut high } = middle;
        }
        let spread = 1.0 / (1.0 / (spread + low.exp()) + 1.0 / variance);
        Rating {
            rating: self.rating + SCALE * spread * weight * (score - expected),
            deviation: SCALE * spread.sqrt(),
            volatility: (low / 2.0).exp(),
            games: self.games + 1,
        }
    }
}
