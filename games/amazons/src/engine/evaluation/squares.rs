//! The network's first layer: each amazon's units, from its counts and from what stands on the squares around it.
//!
//! Sums over those squares are made once for a position, and updated for each of its changes.

use arrayvec::ArrayVec;
use bytemuck::must_cast;
use quadrille_search::{Lanes, MOST_LANES};

use super::features::{AMAZON_FEATURES, Features, MOST_AMAZONS, Question};
use super::weights::{
    AMAZON_UNIT_BITS, AMAZON_UNITS, AmazonLayer, MOST_AMAZON_UNIT, SLOTS, SQUARE_BITS, WEIGHT_BITS, WINDOW,
};
use crate::rules::board::{Board, Change, NOWHERE};

/// How many king steps away an amazon sees.
const RADIUS: usize = WINDOW / 2;
/// The first of the contents.
const EMPTY: usize = 0;

type Sums = [i16; AMAZON_UNITS];

/// A square's number on a board so wide that each offset between two squares has a difference of its own.
#[derive(Clone, Copy)]
struct Spot(usize);

impl Spot {
    const ROW: usize = 40;
    const DIFFERENCES: usize = 1 << 12;

    #[inline(always)]
    fn of<const W: usize>(square: u16) -> Spot {
        Spot(usize::from(square) + usize::from(square) / Board::<W>::SIDE * (Spot::ROW - Board::<W>::SIDE))
    }

    /// Where an amazon here sees another square. [`NOWHERE`] is out of sight.
    #[inline(always)]
    fn slot_of(self, other: Spot) -> usize {
        static BY_DIFFERENCE: [u8; Spot::DIFFERENCES] = {
            let (mut slots, mut slot) = ([SLOTS as u8; Spot::DIFFERENCES], 0);
            while slot < SLOTS {
                slots[slot / WINDOW * Spot::ROW + slot % WINDOW] = slot as u8;
                slot += 1;
            }
            slots
        };
        let difference = (other.0 + RADIUS * (Spot::ROW + 1)).wrapping_sub(self.0);
        usize::from(BY_DIFFERENCE[difference % Spot::DIFFERENCES]).min(SLOTS)
    }
}

/// A set of squares by rows, with room around them for every window.
pub(crate) struct Rows([u32; 20 + 2 * RADIUS]);

impl Rows {
    #[inline(always)]
    pub(crate) fn of<const W: usize>(board: Board<W>) -> Rows {
        let mut rows = [0; 20 + 2 * RADIUS];
        for row in 0..Board::<W>::SIDE {
            rows[row + RADIUS] = board.row(row) << RADIUS;
        }
        Rows(rows)
    }

    /// A bit for each slot in which an amazon sees one of these squares.
    #[inline(always)]
    pub(crate) fn window<const W: usize>(&self, amazon: u16) -> u64 {
        let (row, column) = (usize::from(amazon) / Board::<W>::SIDE, usize::from(amazon) % Board::<W>::SIDE);
        let rows = self.0[row..][..WINDOW].iter().rev();
        rows.fold(0, |window, bits| (window << WINDOW) | (u64::from(bits >> column) % (1 << WINDOW)))
    }
}

#[inline(always)]
fn add(sums: &mut Sums, sign: i16, weights: &Sums) {
    for unit in 0..AMAZON_UNITS {
        sums[unit] = sums[unit].wrapping_add(weights[unit].wrapping_mul(sign));
    }
}

#[derive(Clone, Copy)]
struct Amazon {
    square: u16,
    spot: Spot,
    side: usize,
}

/// The first layer, ready for the changes of one position.
pub(super) struct Squares<'a, const W: usize> {
    layers: &'a [AmazonLayer; 2],
    question: Question<'a, W>,
    empty: Rows,
    /// In the order of [`Features::pieces`].
    amazons: ArrayVec<Amazon, MOST_AMAZONS>,
    /// What each of them sees before any change.
    sums: ArrayVec<Sums, MOST_AMAZONS>,
}

impl<'a, const W: usize> Squares<'a, W> {
    #[inline(always)]
    pub(super) fn new(question: Question<'a, W>, layers: &'a [AmazonLayer; 2]) -> Self {
        let empty = Rows::of(question.position.empty);
        Squares { layers, question, empty, amazons: ArrayVec::new(), sums: ArrayVec::new() }
    }

    /// Must come before [`Squares::pool`].
    #[inline(always)]
    pub(super) fn prepare(&mut self) {
        for side in 0..2 {
            for square in self.question.amazons(side) {
                self.amazons.push(Amazon { square, spot: Spot::of::<W>(square), side });
            }
        }
        for number in 0..self.amazons.len() {
            let Amazon { square, side, .. } = self.amazons[number];
            self.sums.push(if square == NOWHERE { [0; AMAZON_UNITS] } else { self.seen_from(square, side) });
        }
    }

    /// The sums for an amazon that looks from this square before any change.
    #[inline(always)]
    fn seen_from(&self, square: u16, side: usize) -> Sums {
        let (weights, spot) = (&self.layers[side].squares, Spot::of::<W>(square));
        let (mut sums, mut empty) = ([0; AMAZON_UNITS], self.empty.window::<W>(square));
        while empty != 0 {
            add(&mut sums, 1, &weights[EMPTY][empty.trailing_zeros() as usize]);
            empty &= empty - 1;
        }
        for other in &self.amazons {
            add(&mut sums, 1, &weights[1 + other.side % 2][spot.slot_of(other.spot)]);
        }
        sums
    }

    /// One amazon's sums after a change.
    #[inline(always)]
    fn updated(&self, number: usize, change: Change) -> Sums {
        let (Amazon { square, mut spot, side }, mut sums) = (self.amazons[number], self.sums[number]);
        if square == change.from() {
            (spot, sums) = (Spot::of::<W>(change.to()), self.seen_from(change.to(), side));
        }
        let Question { position, seat, .. } = self.question;
        let (weights, slot) = (&self.layers[side].squares, |other| spot.slot_of(Spot::of::<W>(other)));
        let (empty, moving) = (&weights[EMPTY], &weights[1 + usize::from(seat != position.mover)]);
        add(&mut sums, -1, &empty[slot(change.arrow())]);
        if change.to() != NOWHERE {
            let (from, to) = (slot(change.from()), slot(change.to()));
            add(&mut sums, -1, &moving[from]);
            add(&mut sums, 1, &empty[if position.paper { SLOTS } else { from }]);
            add(&mut sums, -1, &empty[to]);
            add(&mut sums, 1, &moving[to]);
        }
        sums
    }

    /// Writes each side's summed units after the change in each lane, packed for the next layer.
    #[inline(always)]
    pub(super) fn pool<L: Lanes>(&self, features: &Features<L, W>, changes: &[Change], packed: &mut [L]) {
        let mut pooled = [[[0i16; AMAZON_UNITS]; 2]; MOST_LANES];
        for number in 0..self.amazons.len() {
            let side = self.amazons[number].side;
            let (layer, counts) = (&self.layers[side], features.describe_amazon(number));
            // Each pair of counts twice in a word, so that a vector of that word serves any units.
            let mut pairs = [[0u64; MOST_LANES]; AMAZON_FEATURES / 2];
            for pair in 0..AMAZON_FEATURES / 2 {
                let both = counts[2 * pair].or(counts[2 * pair + 1].shift_up(16));
                both.or(both.shift_up(32)).store(&mut pairs[pair], 0);
            }
            for (lane, &change) in changes.iter().enumerate().take(L::COUNT) {
                let seen = self.updated(number, change);
                let counted = layer.counted::<L>(&pairs, lane);
                for unit in 0..AMAZON_UNITS {
                    let sum = counted[unit].wrapping_add(i32::from(seen[unit]) << (WEIGHT_BITS - SQUARE_BITS));
                    let active = (sum >> (WEIGHT_BITS - AMAZON_UNIT_BITS)).clamp(0, MOST_AMAZON_UNIT) as i16;
                    pooled[lane][side][unit] = pooled[lane][side][unit].wrapping_add(active);
                }
            }
        }
        let by_lane: [[u64; AMAZON_UNITS / 2]; MOST_LANES] = must_cast(pooled);
        for (group, packed) in packed[..AMAZON_UNITS / 2].iter_mut().enumerate() {
            let mut words = [0; MOST_LANES];
            for lane in 0..L::COUNT {
                let four: [u16; 4] = must_cast(by_lane[lane][group]);
                words[lane] = four.iter().rev().fold(0, |word, &unit| word << 16 | u64::from(unit));
            }
            *packed = L::load(&words, 0);
        }
    }
}

impl AmazonLayer {
    /// The sums over the counts in one lane. Vectors run along the units.
    #[inline(always)]
    fn counted<L: Lanes>(&self, pairs: &[[u64; MOST_LANES]; AMAZON_FEATURES / 2], lane: usize) -> [i32; AMAZON_UNITS] {
        let (mut sums, parts) = ([L::splat(0); AMAZON_UNITS / 2], AMAZON_UNITS / 2 / L::COUNT);
        for part in 0..parts {
            sums[part] = L::load(&self.biases, part);
        }
        for pair in 0..AMAZON_FEATURES / 2 {
            let counts = L::splat(pairs[pair][lane]);
            for part in 0..parts {
                sums[part] = sums[part].plus_products(counts, L::load(&self.counts[pair], part));
            }
        }
        let mut counted = [0; AMAZON_UNITS];
        for part in 0..parts {
            sums[part].store(&mut counted, part);
        }
        counted
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use quadrille_core::{Rules, Spec};

    use super::*;
    use crate::Amazons;
    use crate::rules::board::{Position, with_position};

    /// An amazon's sums, square by square, from the position after the change.
    fn plainly<const W: usize>(question: Question<W>, change: Change, amazon: u16, layer: &AmazonLayer) -> Sums {
        let Question { position, seat, .. } = question;
        let mut after = *position;
        after.empty = position.after(change).empty;
        after.amazons[after.mover] =
            (after.amazons[after.mover] - Board::only(change.from())) | Board::only(change.to());
        let (at, mut sums) = (Board::<W>::square(if amazon == change.from() { change.to() } else { amazon }), [0; _]);
        for (content, squares) in [after.empty, after.amazons[seat], after.rivals(seat)].into_iter().enumerate() {
            for square in squares.squares().map(Board::<W>::square) {
                if square.column().abs_diff(at.column()).max(square.row().abs_diff(at.row())) <= RADIUS {
                    let slot = (square.row() + RADIUS - at.row()) * WINDOW + square.column() + RADIUS - at.column();
                    add(&mut sums, 1, &layer.squares[content][slot]);
                }
            }
        }
        sums
    }

    fn check<const W: usize>(position: &Position<W>, layers: &[AmazonLayer; 2], rng: &mut Rng) {
        let (mut starts, mut turns, mut arrows) = (Vec::new(), Vec::new(), Vec::new());
        position.for_each_change(|change| starts.push(change));
        let start = starts[rng.usize(..starts.len())];
        position.for_each_turn_with(start, |turn| turns.push(turn));
        let mut cases = vec![(*position, start), (*position, turns[rng.usize(..turns.len())])];
        if start.owes_arrow() {
            position.after(start).for_each_change(|arrow| arrows.push(arrow));
            cases.push((position.after(start), arrows[rng.usize(..arrows.len())]));
        }
        for (position, change) in &cases {
            for seat in position.turn_order() {
                let question = Question { position, seat, owes_arrow: change.owes_arrow() };
                let mut squares = Squares::new(question, layers);
                squares.prepare();
                for (number, amazon) in squares.amazons.iter().enumerate() {
                    let expected = plainly(question, *change, amazon.square, &layers[amazon.side]);
                    assert_eq!(squares.updated(number, *change), expected, "{change:?} in {position:?}");
                }
            }
        }
    }

    #[test]
    fn updated_sums_are_those_of_the_position_after_the_change() {
        let mut rng = Rng::with_seed(1);
        let mut layers = [AmazonLayer::default(), AmazonLayer::default()];
        for content in layers.iter_mut().flat_map(|layer| &mut layer.squares) {
            content[..SLOTS].as_flattened_mut().fill_with(|| rng.i16(..));
        }
        for size in ["5x6", "8x8", "10x10", "20x20"] {
            for variant in ["", ",paper", ",players=3", ",paper,players=4"] {
                let spec = format!("amazons:size={size}{variant}");
                let mut game = Amazons::from_spec(&Spec::parse(&spec).unwrap()).unwrap();
                for _ in 0..40 {
                    let Some(turn) = game.random_turn(&mut |choices| rng.usize(..choices)) else { break };
                    with_position!(&game, |position| check(&position, &layers, &mut rng));
                    game.play(&turn).unwrap();
                }
            }
        }
    }
}
