//! What a position is worth: an estimate from -1 to 1, or a proof beyond those.
//!
//! Only the basic operations of `f32` are used, so every platform computes the same bits.

use quadrille_core::Proof;

/// A win on the spot. Each turn of delay takes a little off.
pub(crate) const WIN: f32 = 3.0;
const DELAY: f32 = 1.0 / 4096.0;
const PROVED: f32 = 2.0;

pub(crate) fn is_proved(value: f32) -> bool {
    value.abs() > PROVED
}

pub(crate) fn proof(value: f32) -> Option<Proof> {
    is_proved(value).then_some(if value > 0.0 { Proof::Win } else { Proof::Loss })
}

/// The value for the other player, one turn earlier.
pub(crate) fn for_opponent(value: f32) -> f32 {
    if is_proved(value) { DELAY.copysign(value) - value } else { -value }
}

/// `tanh(odds / 2)`, closely: twice the chance of winning, less one.
pub(crate) fn from_odds(odds: f32) -> f32 {
    let mut growth = 1.0 + odds.abs().min(12.0) / 256.0;
    for _ in 0..8 {
        growth *= growth;
    }
    ((growth - 1.0) / (growth + 1.0)).copysign(odds)
}

/// The inverse of [`from_odds`], for a value between -1 and 1.
pub(crate) fn to_odds(value: f32) -> f32 {
    let growth = (0..8).fold((1.0 + value.abs()) / (1.0 - value.abs()), |growth, _| growth.sqrt());
    (256.0 * (growth - 1.0)).copysign(value)
}

pub(crate) fn probability(value: f32) -> f32 {
    (value.clamp(-1.0, 1.0) + 1.0) / 2.0
}

/// The base-2 logarithm, exact at powers of two and straight between them.
pub(crate) fn rough_log2(number: f32) -> f32 {
    number.to_bits() as f32 / (1 << 23) as f32 - 127.0
}

/// The inverse of [`rough_log2`].
pub(crate) fn rough_exp2(power: f32) -> f32 {
    f32::from_bits(((power + 127.0) * (1 << 23) as f32) as u32)
}
