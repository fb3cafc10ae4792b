//! The search's tunable numbers.

/// How the search divides its effort. Values run from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameters {
    /// The bonus that draws the search to turns it has seldom tried.
    pub exploration: f32,
    /// How much of a position's value is the average over its visits, not its best turn.
    pub averaging: f32,
    /// What a seldom tried turn is marked down by in the final choice.
    pub caution: f32,
    /// How much worse than the best listed turn the unlisted ones are assumed to be.
    pub unlisted_penalty: f32,
    /// How many turns are listed on the first visit to a position.
    pub first_listed: usize,
    /// The log-odds held against a turn, until it is searched, if one that looks better ends on the same point.
    pub repetition_penalty: f32,
    /// The share of its kinds' recent errors by which a turn's evaluation is corrected.
    pub hindsight: f32,
}

impl Parameters {
    /// For a match in which the next goal changes the value by only `swing` times as much.
    pub(crate) fn scaled(self, swing: f32) -> Parameters {
        Parameters {
            exploration: self.exploration * swing,
            caution: self.caution * swing,
            unlisted_penalty: self.unlisted_penalty * swing,
            repetition_penalty: self.repetition_penalty * swing,
            ..self
        }
    }
}

impl Default for Parameters {
    fn default() -> Parameters {
        Parameters {
            exploration: 0.14,
            averaging: 0.3,
            caution: 0.08,
            unlisted_penalty: 0.0,
            first_listed: 200,
            repetition_penalty: 0.65,
            hindsight: 0.38,
        }
    }
}
