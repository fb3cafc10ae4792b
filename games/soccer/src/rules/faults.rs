use quadrille_text::faults;

use crate::texts::TEXTS;

faults! {
    /// The rule that a turn breaks. `step` is a direction's digit, and `from` a point as `x/y`.
    #[non_exhaustive]
    pub enum Foul in TEXTS {
        Late { step: u8, from: String } = "soccer-foul-late",
        Outside { step: u8, from: String } = "soccer-foul-outside",
        AlongEdge { step: u8, from: String } = "soccer-foul-along-edge",
        Drawn { step: u8, from: String } = "soccer-foul-drawn",
        Empty = "soccer-foul-empty",
        NoStep { text: String } = "soccer-foul-no-step",
    }
}

faults! {
    /// What is wrong with an option of the spec.
    pub(super) enum PitchFault in TEXTS {
        NoKickOff = "soccer-spec-no-kick-off",
        OddSize = "soccer-spec-odd-size",
        OddGoal = "soccer-spec-odd-goal",
        Stuck = "soccer-spec-stuck",
        Line = "soccer-spec-line",
        LineOutside { width: usize, height: usize } = "soccer-spec-line-outside",
        LineIsPoint = "soccer-spec-line-point",
        LineAskew = "soccer-spec-line-askew",
    }
}
