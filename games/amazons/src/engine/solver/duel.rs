//! A position of two players, with no more than a proof needs.

use quadrille_search::{Key, Lanes};

use crate::Square;
use crate::rules::board::{Bits, Board, Change, ChangeLanes, Position, key_of};

/// One in each lane.
#[derive(Clone, Copy)]
pub(super) struct Duels<L, const W: usize> {
    pub empty: Bits<L, W>,
    pub mover: Bits<L, W>,
    pub rival: Bits<L, W>,
    pub paper: bool,
}

pub(super) type Duel<const W: usize> = Duels<u64, W>;

impl<L: Lanes, const W: usize> Duels<L, W> {
    #[inline(always)]
    pub fn splat(Duel { empty, mover, rival, paper }: Duel<W>) -> Self {
        Duels { empty: Bits::splat(empty), mover: Bits::splat(mover), rival: Bits::splat(rival), paper }
    }

    /// The positions after a whole turn in each lane.
    #[inline(always)]
    pub fn after(self, turns: ChangeLanes<L>) -> Self {
        let moved = self.mover ^ Bits::at(turns.from) ^ Bits::at(turns.to);
        Duels { empty: turns.left_of(self.empty, self.paper), mover: self.rival, rival: moved, paper: self.paper }
    }
}

impl<const W: usize> Duel<W> {
    pub fn of(position: &Position<W>) -> Self {
        let (mover, rival) = (position.amazons[position.mover], position.rivals(position.mover));
        Duel { empty: position.empty, mover, rival, paper: position.paper }
    }

    /// This duel on another position's board, with the first seat to move.
    pub fn on(self, board: &Position<W>) -> Position<W> {
        let mut position = *board;
        (position.empty, position.mover, position.playing) = (self.empty, 0, 0b11);
        position.amazons = [self.mover, self.rival, Board::none(), Board::none()];
        position
    }

    #[inline(always)]
    pub fn after_turn(self, turn: Change) -> Self {
        self.after(ChangeLanes::load(&[turn]))
    }

    /// Adds all turns, each queen move's together.
    #[inline(always)]
    pub fn list_turns(self, turns: &mut Vec<Change>) {
        Position::for_each_queen_move(
            self.mover,
            self.empty,
            self.paper,
            #[inline(always)]
            |start| Position::for_each_shot(start, self.empty, self.paper, |turn| turns.push(turn)),
        );
    }

    /// The squares that must be empty for the amazon at its start to make a turn.
    #[inline(always)]
    pub fn path_of(turn: Change) -> Board<W> {
        (Board::line(turn.from(), turn.to()) | Board::line(turn.to(), turn.arrow())) - Board::only(turn.from())
    }

    /// The squares and amazons that can still play a part.
    #[inline(always)]
    fn live(self) -> [Board<W>; 3] {
        let amazons = self.mover | self.rival;
        let live = (amazons & self.empty.grown()).flooded(self.empty | amazons);
        [self.empty & live, self.mover & live, self.rival & live]
    }

    /// The same for positions that differ only in what is not live.
    #[inline(always)]
    pub fn key(self) -> Key {
        key_of(&self.live(), self.paper.into())
    }

    /// The same also for the mirror images on a board of this size.
    #[inline(never)]
    pub fn symmetric_key(self, width: usize, height: usize) -> Key {
        let image = |symmetry: u8, board: Board<W>| {
            board.squares().map(Board::<W>::square).fold(Board::none(), |image, square| {
                let column = if symmetry & 1 == 0 { square.column() } else { width - 1 - square.column() };
                let row = if symmetry & 2 == 0 { square.row() } else { height - 1 - square.row() };
                let square = if symmetry & 4 == 0 { Square::at(column, row) } else { Square::at(row, column) };
                image | Board::<W>::only(Board::<W>::number(square))
            })
        };
        let live = self.live();
        let key = |symmetry| key_of(&live.map(|board| image(symmetry, board)), self.paper.into());
        (1..if width == height { 8 } else { 4 }).map(key).fold(key(0), Key::min)
    }
}
