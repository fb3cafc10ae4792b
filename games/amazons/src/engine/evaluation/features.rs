//! What the evaluation sees: counts of squares, by who gets there first as a queen and as a king.
//!
//! Side 0 is the seat being judged and side 1 is all its rivals. No count depends on where a square is,
//! so one set of weights serves every size of board.

use arrayvec::ArrayVec;
use quadrille_search::{Lanes, outlined};

use crate::rules::board::{Bits, ChangeLanes, NOWHERE, Position, Rays};

const SIDE_FEATURES: usize = 26;
/// The counts that describe the whole board: one side's, the other's, then those they share.
pub const BOARD_FEATURES: usize = 2 * SIDE_FEATURES + 12;
/// The counts that describe one amazon.
pub const AMAZON_FEATURES: usize = 24;
/// The board feature that says how open the game is: the squares within two moves of both sides.
pub const OPENNESS: usize = 2 * SIDE_FEATURES;
/// The board feature that counts the squares that the judged side reaches first; the rivals' is next.
#[cfg(feature = "training")]
pub const TERRITORY: [usize; 2] = [0, SIDE_FEATURES];

pub(super) const MOST_AMAZONS: usize = 64;
const QUEEN_MOVES: usize = 4;

/// Whose prospects are judged, after changes of which kind.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a, const W: usize> {
    pub(crate) position: &'a Position<W>,
    pub(crate) seat: usize,
    pub(crate) owes_arrow: bool,
}

impl<const W: usize> Question<'_, W> {
    /// The squares of a side's amazons before the change. One that it places stands [`NOWHERE`].
    #[inline(always)]
    pub(crate) fn amazons(self, side: usize) -> impl Iterator<Item = u16> {
        let Question { position, seat, .. } = self;
        let mut squares = if side == 0 { position.amazons[seat] } else { position.rivals(seat) }.squares();
        let mut newcomer = (position.is_placing() && (side == 0) == (seat == position.mover)).then_some(NOWHERE);
        std::iter::from_fn(
            #[inline(always)]
            move || squares.next().or_else(|| newcomer.take()),
        )
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Amazon<L, const W: usize> {
    at: Bits<L, W>,
    reach: Bits<L, W>,
    /// Within two moves.
    far: Bits<L, W>,
    /// Within one and two king steps.
    near: [Bits<L, W>; 2],
}

/// The empty squares, as one side stands to them.
#[derive(Clone, Copy)]
struct Side<L, const W: usize> {
    amazons: Bits<L, W>,
    /// Within one, two, … queen moves.
    queen: [Bits<L, W>; QUEEN_MOVES],
    /// Within one, two and three king steps.
    king: [Bits<L, W>; 3],
    reachable: Bits<L, W>,
    queen_first: Bits<L, W>,
    /// Reached first as a king, by at least one, two and four steps.
    king_first: [Bits<L, W>; 3],
    /// Within one move of two amazons.
    seen_twice: Bits<L, W>,
    /// Within two moves of two amazons.
    far_twice: Bits<L, W>,
    /// Within two steps of two amazons.
    near_twice: Bits<L, W>,
}

/// Room for every amazon. It stands apart from [`Features`], which would otherwise be slow to move.
pub(crate) type Pieces<L, const W: usize> = ArrayVec<Amazon<L, W>, MOST_AMAZONS>;

/// The features of one position in each lane, and the space to work them out.
pub(crate) struct Features<'a, L, const W: usize> {
    pub(crate) board: &'a mut [L; BOARD_FEATURES],
    /// Side 0's first.
    pub(crate) pieces: &'a mut Pieces<L, W>,
    own_amazons: usize,
    sides: [Side<L, W>; 2],
    empty: Bits<L, W>,
    /// Where an arrow that is owed can go.
    arrows: Bits<L, W>,
    rays: Rays<L, W>,
}

impl<'a, L: Lanes, const W: usize> Features<'a, L, W> {
    #[inline(always)]
    pub(crate) fn new(board: &'a mut [L; BOARD_FEATURES], pieces: &'a mut Pieces<L, W>) -> Self {
        let none = Bits::none();
        let side = Side {
            amazons: none,
            queen: [none; QUEEN_MOVES],
            king: [none; 3],
            reachable: none,
            queen_first: none,
            king_first: [none; 3],
            seen_twice: none,
            far_twice: none,
            near_twice: none,
        };
        Features { board, pieces, own_amazons: 0, sides: [side; 2], empty: none, arrows: none, rays: Rays::new() }
    }

    #[inline(always)]
    pub(crate) fn describe_board(&mut self, question: Question<W>, changes: ChangeLanes<L>) {
        self.empty = changes.empty_after(question.position);
        self.rays.aim(self.empty);
        self.pieces.clear();
        let mut arrows = Bits::none();
        for side in 0..2 {
            self.own_amazons = self.pieces.len();
            arrows |= outlined!(L, self.survey(side, question, changes));
        }
        self.arrows = if question.owes_arrow { arrows } else { Bits::none() };
        outlined!(L, self.race_kings());
        outlined!(L, self.race_queens());
        outlined!(L, self.count_sides());
        outlined!(L, self.count_shared(question));
    }

    /// Finds a side's queen moves and its amazons' freedom. Returns the reach of the one that moved.
    #[inline(always)]
    fn survey(&mut self, side: usize, question: Question<W>, changes: ChangeLanes<L>) -> Bits<L, W> {
        let [mut amazons, mut seen, mut seen_twice, mut near, mut near_twice, mut arrows] = [Bits::none(); 6];
        let [mut farther, mut far_twice] = [Bits::none(); 2];
        let mut freedom = [L::splat(0); 4];
        for square in question.amazons(side) {
            let square = changes.square_after(square);
            let at = Bits::at(square);
            let reach = self.rays.spread(at) & self.empty;
            let far = self.rays.spread(reach);
            let beside = at.grown() & self.empty;
            let around = beside.grown() & self.empty;
            self.pieces.push(Amazon { at, reach, far, near: [beside, around] });
            amazons |= at;
            seen_twice |= seen & reach;
            seen |= reach;
            far_twice |= farther & far;
            farther |= far;
            near_twice |= near & around;
            near |= around;
            arrows |= reach & Bits([square.equals(changes.to); W]);
            freedom[0] = freedom[0].plus(reach.count());
            freedom[1] = freedom[1].plus(reach.count().short_of(L::splat(8)));
            freedom[2] = freedom[2].plus(beside.count().short_of(L::splat(3)));
            freedom[3] = freedom[3].plus(around.count().short_of(L::splat(10)));
        }
        self.board[(side + 1) * SIDE_FEATURES - 4..][..4].copy_from_slice(&freedom);
        let side = &mut self.sides[side];
        (side.amazons, side.queen[0], side.seen_twice, side.near_twice) = (amazons, seen, seen_twice, near_twice);
        (side.queen[1], side.far_twice) = (farther, far_twice);
        for moves in 2..QUEEN_MOVES {
            side.queen[moves] = self.rays.spread(side.queen[moves - 1]);
        }
        arrows
    }

    #[inline(always)]
    fn race_kings(&mut self) {
        // For each side, the squares within this many steps, one fewer, two fewer and three fewer.
        let mut within = [[Bits::none(); 4]; 2];
        let mut first = [[Bits::none(); 3]; 2];
        let mut front = [self.sides[0].amazons, self.sides[1].amazons];
        for steps in 0.. {
            for side in 0..2 {
                front[side] = front[side].grown() & self.empty;
                front[side] |= within[side][0];
                within[side] = [front[side], within[side][0], within[side][1], within[side][2]];
                if steps < 3 {
                    self.sides[side].king[steps] = front[side];
                }
            }
            for side in 0..2 {
                first[side][0] |= within[side][0] - front[1 - side];
                first[side][1] |= within[side][1] - front[1 - side];
                first[side][2] |= within[side][3] - front[1 - side];
            }
            if steps >= 2 && ((front[0] - within[0][1]) | (front[1] - within[1][1])).is_empty() {
                break;
            }
        }
        for side in 0..2 {
            let alone = front[side] - front[1 - side];
            self.sides[side].reachable = front[side];
            self.sides[side].king_first = [first[side][0], first[side][1] | alone, first[side][2] | alone];
        }
    }

    #[inline(always)]
    fn race_queens(&mut self) {
        for side in 0..2 {
            let (own, rival) = (&self.sides[side], &self.sides[1 - side]);
            // Squares too far for either side's queens go by king steps.
            let mut first = own.king_first[0] - rival.queen[QUEEN_MOVES - 1];
            for moves in 0..QUEEN_MOVES {
                first |= own.queen[moves] - rival.queen[moves];
            }
            self.sides[side].queen_first = first;
        }
    }

    #[inline(always)]
    fn count_sides(&mut self) {
        let [through, wide, open] = (self.empty | self.sides[0].amazons | self.sides[1].amazons).crowding();
        for side in 0..2 {
            let (own, rival) = (&self.sides[side], &self.sides[1 - side]);
            let alone = own.reachable - rival.reachable;
            self.board[side * SIDE_FEATURES..][..SIDE_FEATURES - 4].copy_from_slice(&[
                own.queen_first.count(),
                alone.count(),
                (own.queen[0] - rival.queen[0]).count(),
                (own.queen[0] - rival.queen[1]).count(),
                (own.queen[1] - rival.queen[1]).count(),
                (own.queen[1] - rival.queen[2]).count(),
                (own.queen[2] - rival.queen[2]).count(),
                own.king_first[0].count(),
                own.king_first[1].count(),
                own.king_first[2].count(),
                own.king[0].count(),
                (own.king[1] - rival.king[1]).count(),
                (own.king[2] - rival.king[2]).count(),
                (own.queen_first & own.king_first[0]).count(),
                (own.king_first[0] & rival.queen_first).count(),
                (own.king_first[1] & rival.queen[0]).count(),
                (own.queen_first - wide).count(),
                (own.queen_first & open).count(),
                (own.queen_first - through).count(),
                (own.queen_first & rival.queen[0].grown()).count(),
                own.seen_twice.count(),
                own.near_twice.count(),
            ]);
        }
    }

    #[inline(always)]
    fn count_shared(&mut self, Question { position, seat, .. }: Question<W>) {
        let ([own, rival], arrows) = (&self.sides, self.arrows);
        let contested = own.reachable & rival.reachable;
        let players = position.players();
        let place = position.turn_order().position(|other| other == seat).unwrap_or(0);
        let turns_before_own = (place + players - 1) % players;
        let to_place = position.to_place[seat].saturating_sub((seat == position.mover).into());
        self.board[OPENNESS..].copy_from_slice(&[
            (own.queen[1] & rival.queen[1]).count(),
            (own.queen[0] & rival.queen[0]).count(),
            (own.king[0] & rival.king[0]).count(),
            contested.count(),
            (contested - own.queen_first - rival.queen_first).count(),
            L::splat(turns_before_own as u64),
            L::splat(players as u64),
            L::splat(to_place.into()),
            arrows.count(),
            (arrows & rival.queen[0]).count(),
            (arrows & rival.king[0]).count(),
            ((arrows & rival.queen[0] & own.king_first[0]) - rival.seen_twice).count(),
        ]);
    }

    /// The features of one of the pieces. Follows [`Features::describe_board`].
    #[inline(always)]
    pub(crate) fn describe_amazon(&self, number: usize) -> [L; AMAZON_FEATURES] {
        let side = usize::from(number >= self.own_amazons);
        let (own, rival) = (&self.sides[side], &self.sides[1 - side]);
        let Amazon { at, reach, far, near: [beside, around] } = self.pieces[number];
        let (reach_alone, far_alone) = (reach - own.seen_twice, far - own.far_twice);
        let further = (around | at).grown() & self.empty;
        [
            beside.count(),
            around.count(),
            further.count(),
            reach.count(),
            (beside & rival.queen[0]).count(),
            (around & rival.king[1]).count(),
            (around & own.near_twice).count(),
            (further - rival.reachable).count(),
            (further & own.queen_first).count(),
            (reach - rival.queen[0]).count(),
            (reach & rival.king_first[0]).count(),
            (reach & rival.king[0]).count(),
            (reach & self.arrows).count(),
            (further & rival.queen_first).count(),
            reach_alone.count(),
            (reach_alone & own.queen_first).count(),
            (reach_alone & rival.queen[0]).count(),
            far.count(),
            (far & own.queen_first).count(),
            (far - rival.queen[1]).count(),
            (far & rival.king_first[0]).count(),
            far_alone.count(),
            (far_alone & own.queen_first).count(),
            ((far_alone & rival.queen[1]) - own.queen[0] - rival.queen[0]).count(),
        ]
    }
}
