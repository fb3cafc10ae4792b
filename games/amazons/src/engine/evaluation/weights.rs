//! The evaluation's numbers, and the file that holds them.

use std::sync::{Arc, LazyLock};

use super::features::{AMAZON_FEATURES, BOARD_FEATURES};

/// The squares along each side of what an amazon sees.
pub const WINDOW: usize = 7;
/// The squares that an amazon sees, row by row. One more slot stands for all the others, and has no weights.
pub const SLOTS: usize = WINDOW * WINDOW;
/// A square may be empty, or hold an amazon of side 0 or of side 1. Any other is a wall, and has no weights.
pub const CONTENTS: usize = 3;
/// The outputs of the layer that looks at each amazon.
pub const AMAZON_UNITS: usize = 32;
/// The board's features, then each side's amazon units, summed.
pub const TRUNK_INPUTS: usize = BOARD_FEATURES + 2 * AMAZON_UNITS;
/// The outputs of the layer that looks at everything.
pub const TRUNK_UNITS: usize = 32;
/// The counts that a policy sees of a change.
pub const POLICY_FEATURES: usize = 32;
/// The outputs of a policy's hidden layer.
pub const POLICY_UNITS: usize = 16;
/// Weights are stored times 2 to this power.
pub const WEIGHT_BITS: u32 = 12;
/// The weights of squares are stored times 2 to this power, so that their sums fit an `i16`.
pub const SQUARE_BITS: u32 = 10;
/// Amazon units are held times 2 to this power.
pub const AMAZON_UNIT_BITS: u32 = 5;
/// Low enough that the units of 48 rival amazons add up to an `i16`.
pub const MOST_AMAZON_UNIT: i32 = 680;
/// Other hidden units are held times 2 to this power.
pub const UNIT_BITS: u32 = 7;
/// The openness from which only the tuned evaluation's opening weights count.
pub const FULLY_OPEN: i32 = 64;

const HEADER: &[u8] = b"Quadrille Amazons weights, format 2\n";

/// A quantised layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    /// For each output.
    pub weights: [[i16; INPUTS]; OUTPUTS],
    /// For each output.
    pub biases: [i32; OUTPUTS],
}

impl<const I: usize, const O: usize> Default for Layer<I, O> {
    fn default() -> Self {
        Layer { weights: [[0; I]; O], biases: [0; O] }
    }
}

/// A layer of clipped units, and one output from those.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stack<const INPUTS: usize, const UNITS: usize> {
    /// Gives the units.
    pub hidden: Layer<INPUTS, UNITS>,
    /// Gives the output.
    pub output: Layer<UNITS, 1>,
}

/// Gives the log-odds that a change is as good as the best.
pub type Policy = Stack<POLICY_FEATURES, POLICY_UNITS>;

/// The layer that looks at each amazon.
#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct AmazonLayer {
    /// For each content, in each slot.
    pub squares: [[[i16; AMAZON_UNITS]; SLOTS + 1]; CONTENTS],
    /// For each pair of counts, each unit's two weights.
    pub counts: [[[i16; 2]; AMAZON_UNITS]; AMAZON_FEATURES / 2],
    /// For each unit.
    pub biases: [i32; AMAZON_UNITS],
}

impl Default for AmazonLayer {
    fn default() -> AmazonLayer {
        AmazonLayer { squares: bytemuck::Zeroable::zeroed(), counts: Default::default(), biases: Default::default() }
    }
}

/// A correction to the tuned evaluation, in turns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Network {
    /// For the judged seat's amazons, and for its rivals'.
    pub amazons: [AmazonLayer; 2],
    /// Looks at everything.
    pub trunk: Stack<TRUNK_INPUTS, TRUNK_UNITS>,
}

/// Predicts by how many turns a seat will outlast its rivals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Head {
    /// Linear evaluations of a closed and of an open board, which are blended.
    pub tuned: Layer<BOARD_FEATURES, 2>,
    /// Added to the blend.
    pub network: Network,
    /// Picks the changes that are worth evaluating.
    pub policy: Policy,
}

/// The evaluation of one family of games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// After a whole turn, and after a queen move whose arrow is still owed.
    pub heads: [Head; 2],
    /// The networks serve boards of at most this many squares.
    pub network_squares: i16,
    /// The lead, in ten-thousandths of a turn, that makes a win `e` times as likely as a loss: a constant,
    /// and a part for each contested square. Then the ten-thousandths of that lead by which a search overrates its
    /// mover, who gets the best of many noisy values.
    pub doubt: [i16; 3],
}

/// All that training produces.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// In the order of [`Weights::family`].
    pub models: Box<[Model]>,
}

impl Default for Weights {
    fn default() -> Weights {
        Weights { models: vec![Model::default(); 4].into() }
    }
}

/// A number in the file.
enum Field<'a> {
    Short(&'a mut i16),
    Long(&'a mut i32),
}

impl<const I: usize, const O: usize> Layer<I, O> {
    fn fields(&mut self) -> impl Iterator<Item = Field<'_>> {
        let weights = self.weights.as_flattened_mut().iter_mut().map(Field::Short);
        weights.chain(self.biases.iter_mut().map(Field::Long))
    }
}

impl<const I: usize, const U: usize> Stack<I, U> {
    fn fields(&mut self) -> impl Iterator<Item = Field<'_>> {
        self.hidden.fields().chain(self.output.fields())
    }
}

impl AmazonLayer {
    fn fields(&mut self) -> impl Iterator<Item = Field<'_>> {
        let squares = self.squares.iter_mut().flat_map(|content| content[..SLOTS].as_flattened_mut());
        let weights = squares.chain(self.counts.as_flattened_mut().as_flattened_mut()).map(Field::Short);
        weights.chain(self.biases.iter_mut().map(Field::Long))
    }
}

impl Weights {
    /// Which model serves a game: two players, two on paper, more, or more on paper.
    pub fn family(players: usize, paper: bool) -> usize {
        2 * usize::from(players > 2) + usize::from(paper)
    }

    /// The weights that ship with the engine.
    pub fn built_in() -> Arc<Weights> {
        static BUILT_IN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../networks/amazons.bin");
            Arc::new(Weights::from_bytes(bytes).expect("the built-in weights are of this format"))
        });
        BUILT_IN.clone()
    }

    /// Reads a weights file; `None` if it is of another format.
    pub fn from_bytes(bytes: &[u8]) -> Option<Weights> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            bytes.split_off(..N)?.try_into().ok()
        }
        let mut rest = bytes.strip_prefix(HEADER)?;
        let mut weights = Weights::default();
        for field in weights.fields() {
            match field {
                Field::Short(number) => *number = i16::from_le_bytes(take(&mut rest)?),
                Field::Long(number) => *number = i32::from_le_bytes(take(&mut rest)?),
            }
        }
        rest.is_empty().then_some(weights)
    }

    /// Writes a weights file.
    #[cfg(feature = "training")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        for field in self.clone().fields() {
            match field {
                Field::Short(number) => bytes.extend(number.to_le_bytes()),
                Field::Long(number) => bytes.extend(number.to_le_bytes()),
            }
        }
        bytes
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        let mut fields = Vec::new();
        for Model { heads, network_squares, doubt } in self.models.iter_mut() {
            fields.extend(doubt.iter_mut().chain([network_squares]).map(Field::Short));
            for Head { tuned, network: Network { amazons, trunk }, policy } in heads {
                fields.extend(tuned.fields());
                fields.extend(amazons.iter_mut().flat_map(AmazonLayer::fields));
                fields.extend(trunk.fields());
                fields.extend(policy.fields());
            }
        }
        fields
    }
}
