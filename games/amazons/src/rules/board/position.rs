//! The position that searches copy and play on.

use quadrille_core::{Rules, Seat};
use quadrille_search::{Key, Lanes, MOST_LANES};

use super::bits::{Bits, Board, NOWHERE};
use crate::{Amazons, Occupant, Step};

/// A queen move, an arrow, both, or a placing: three square numbers, any of them [`NOWHERE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Change(u32);

impl Change {
    pub(crate) const NOTHING: Change = Change::new(NOWHERE, NOWHERE, NOWHERE);

    pub(crate) const fn new(from: u16, to: u16, arrow: u16) -> Change {
        Change(from as u32 | (to as u32) << 9 | (arrow as u32) << 18)
    }

    pub(crate) fn from(self) -> u16 {
        self.0 as u16 & NOWHERE
    }

    pub(crate) fn to(self) -> u16 {
        (self.0 >> 9) as u16 & NOWHERE
    }

    pub(crate) fn arrow(self) -> u16 {
        (self.0 >> 18) as u16
    }

    /// This change and the next as one. They must belong to the same turn.
    pub(crate) fn then(self, next: Change) -> Change {
        Change(self.0 & next.0)
    }

    pub(crate) fn owes_arrow(self) -> bool {
        self.from() != NOWHERE && self.arrow() == NOWHERE
    }

    /// A whole turn in the game's notation.
    pub(crate) fn text<const W: usize>(self) -> String {
        let square = Board::<W>::square;
        match self.from() {
            NOWHERE => Step::Place(square(self.to())).text(),
            from => [Step::Pick(square(from)), Step::Move(square(self.to())), Step::Shoot(square(self.arrow()))]
                .map(Step::text)
                .concat(),
        }
    }
}

/// A different [`Change`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct ChangeLanes<L> {
    pub(crate) from: L,
    pub(crate) to: L,
    pub(crate) arrow: L,
}

impl<L: Lanes> ChangeLanes<L> {
    /// Spare lanes repeat the last change.
    #[inline(always)]
    pub(crate) fn load(changes: &[Change]) -> Self {
        let mut words = [0u64; MOST_LANES];
        if changes.len() >= L::COUNT {
            for lane in 0..L::COUNT {
                words[lane] = changes[lane].0.into();
            }
        } else {
            for lane in 0..L::COUNT {
                words[lane] = changes[lane.min(changes.len() - 1)].0.into();
            }
        }
        let (all, mask) = (L::load(&words, 0), L::splat(NOWHERE.into()));
        ChangeLanes { from: all.and(mask), to: all.shift_down(9).and(mask), arrow: all.shift_down(18) }
    }

    #[inline(always)]
    pub(crate) fn empty_after<const W: usize>(self, position: &Position<W>) -> Bits<L, W> {
        self.left_of(Bits::splat(position.empty), position.paper)
    }

    /// What is empty after the changes, given what was before.
    #[inline(always)]
    pub(crate) fn left_of<const W: usize>(self, empty: Bits<L, W>, paper: bool) -> Bits<L, W> {
        let freed = if paper { Bits::none() } else { Bits::at(self.from) };
        (empty | freed) - Bits::at(self.to) - Bits::at(self.arrow)
    }

    /// Where the amazon on this square ends up. One that is yet to be placed stands [`NOWHERE`].
    #[inline(always)]
    pub(crate) fn square_after(self, square: u16) -> L {
        let square = L::splat(square.into());
        square.xor(square.equals(self.from).and(self.from.xor(self.to)))
    }
}

#[inline]
pub(crate) fn key_of<const W: usize>(boards: &[Board<W>], extra: u64) -> Key {
    let words = boards.iter().flat_map(|board| board.0);
    words.fold(Key::START.with(extra << 3 | W as u64), Key::with).with(0)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Position<const W: usize> {
    pub(crate) empty: Board<W>,
    /// None for a seat that is out: its amazons are only obstacles.
    pub(crate) amazons: [Board<W>; Seat::MAX],
    /// Once the game is over, the winner.
    pub(crate) mover: usize,
    /// The seat that the search is for.
    thinker: u8,
    /// One bit for each seat that is still in the game.
    pub(crate) playing: u8,
    pub(crate) to_place: [u8; Seat::MAX],
    /// The amazon that owes an arrow, or [`NOWHERE`].
    pub(crate) shooter: u16,
    pub(crate) paper: bool,
    pub(crate) width: u8,
    pub(crate) height: u8,
}

impl<const W: usize> Position<W> {
    pub(crate) fn of(game: &Amazons) -> Self {
        let status = game.status();
        let mover = status.to_move.or(status.winner).expect("there are no draws").index();
        let mut position = Position {
            empty: Board::none(),
            amazons: [Board::none(); Seat::MAX],
            mover,
            thinker: mover as u8,
            playing: 0,
            to_place: [0; Seat::MAX],
            shooter: NOWHERE,
            paper: game.is_paper(),
            width: game.width() as u8,
            height: game.height() as u8,
        };
        for seat in game.seats_in() {
            position.playing |= 1 << seat.index();
            position.to_place[seat.index()] = game.left_to_place(seat) as u8;
        }
        for square in game.squares() {
            let only = Board::only(Board::<W>::number(square));
            match game.occupant(square) {
                Some(Occupant::Empty) => position.empty |= only,
                Some(Occupant::Amazon(seat)) if game.is_in(seat) => position.amazons[seat.index()] |= only,
                _ => {}
            }
        }
        position
    }

    pub(crate) fn is_over(&self) -> bool {
        self.playing.is_power_of_two()
    }

    pub(crate) fn is_placing(&self) -> bool {
        self.to_place[self.mover] > 0
    }

    /// Whether two players are left, and both have placed all their amazons.
    pub(crate) fn is_duel(&self) -> bool {
        self.players() == 2 && self.to_place == [0; Seat::MAX]
    }

    pub(crate) fn players(&self) -> usize {
        self.playing.count_ones() as usize
    }

    /// The seats that are still in, in turn order from the mover.
    pub(crate) fn turn_order(&self) -> impl Iterator<Item = usize> + use<W> {
        let (mover, playing) = (self.mover, self.playing);
        (0..Seat::MAX).map(move |later| (mover + later) % Seat::MAX).filter(move |seat| playing >> seat & 1 != 0)
    }

    /// Whether the mover is one of several rivals of the seat that the search is for.
    pub(crate) fn is_crowds_turn(&self) -> bool {
        self.players() > 2 && self.mover != usize::from(self.thinker)
    }

    pub(crate) fn next_seat(&self) -> usize {
        let twice = u32::from(self.playing) * 0x11;
        (self.mover + 1 + (twice >> (self.mover + 1)).trailing_zeros() as usize) % Seat::MAX
    }

    pub(crate) fn rivals(&self, seat: usize) -> Board<W> {
        (self.amazons[0] | self.amazons[1] | self.amazons[2] | self.amazons[3]) - self.amazons[seat]
    }

    /// Whether nobody can affect this seat any more.
    pub(crate) fn is_alone(&self, seat: usize) -> bool {
        let rivals = self.rivals(seat);
        let mut area = self.amazons[seat];
        while self.to_place == [0; Seat::MAX] && (area.grown() & rivals).is_empty() {
            let grown = area | (area.grown() & self.empty);
            if grown == area {
                return true;
            }
            area = grown;
        }
        false
    }

    pub(crate) fn is_separated(&self) -> bool {
        self.turn_order().all(|seat| self.is_alone(seat))
    }

    /// The number of empty squares that the mover and a rival can both get to.
    pub(crate) fn contested(&self) -> u16 {
        if self.is_placing() {
            return self.empty.len();
        }
        (self.amazons[self.mover].flooded(self.empty) & self.rivals(self.mover).flooded(self.empty)).len()
    }

    pub(crate) fn key(&self) -> Key {
        let state = [self.mover as u8, self.playing, self.paper.into(), self.to_place[self.mover]];
        let state = u64::from(u32::from_le_bytes(state)) | u64::from(self.shooter) << 32;
        let size = u64::from(self.width) << 41 | u64::from(self.height) << 46;
        let [first, second, third, fourth] = self.amazons;
        let thinker = if self.players() > 2 { self.thinker } else { 0 };
        match self.playing {
            0b11 => key_of(&[self.empty, first, second], state | size),
            _ => key_of(&[self.empty, first, second, third, fourth], state | size | u64::from(thinker) << 51),
        }
    }

    /// The squares where an amazon that has just moved there can shoot.
    #[inline]
    pub(crate) fn landings(empty: Board<W>, paper: bool) -> Board<W> {
        if paper { empty & empty.neighbours() } else { empty }
    }

    /// Visits what can come next: placings, queen moves or arrows.
    #[inline]
    pub(crate) fn for_each_change(&self, mut visit: impl FnMut(Change)) {
        if self.shooter != NOWHERE {
            Board::reach(self.shooter, self.empty).squares().for_each(|at| visit(Change::new(NOWHERE, NOWHERE, at)));
        } else if self.is_placing() {
            let on_rim = |&number: &u16| {
                let square = Board::<W>::square(number);
                [0, self.width - 1].contains(&(square.column() as u8))
                    || [0, self.height - 1].contains(&(square.row() as u8))
            };
            self.empty.squares().filter(on_rim).for_each(|to| visit(Change::new(NOWHERE, to, NOWHERE)));
        } else {
            Self::for_each_queen_move(self.amazons[self.mover], self.empty, self.paper, visit);
        }
    }

    #[inline(always)]
    pub(crate) fn for_each_queen_move(amazons: Board<W>, empty: Board<W>, paper: bool, mut visit: impl FnMut(Change)) {
        let landings = Self::landings(empty, paper);
        for from in (amazons & empty.grown()).squares() {
            for to in (Board::reach(from, empty) & landings).squares() {
                visit(Change::new(from, to, NOWHERE));
            }
        }
    }

    /// Visits the whole turns that start with a queen move.
    #[inline(always)]
    pub(crate) fn for_each_shot(start: Change, empty: Board<W>, paper: bool, mut visit: impl FnMut(Change)) {
        let left = if paper { empty } else { empty | Board::only(start.from()) };
        for arrow in Board::reach(start.to(), left).squares() {
            visit(Change::new(start.from(), start.to(), arrow));
        }
    }

    /// Visits the whole turns that start with a queen move or are this placing.
    #[inline]
    pub(crate) fn for_each_turn_with(&self, start: Change, mut visit: impl FnMut(Change)) {
        if start.owes_arrow() { Self::for_each_shot(start, self.empty, self.paper, visit) } else { visit(start) }
    }

    /// The position after a legal change.
    #[inline]
    pub(crate) fn after(&self, change: Change) -> Self {
        let mut next = *self;
        next.make(change);
        next
    }

    /// Makes a legal change.
    #[inline(always)]
    pub(crate) fn make(&mut self, change: Change) {
        self.empty = ChangeLanes::<u64>::load(&[change]).empty_after(self);
        self.amazons[self.mover] = (self.amazons[self.mover] - Board::only(change.from())) | Board::only(change.to());
        if change.owes_arrow() {
            self.shooter = change.to();
            return;
        }
        self.shooter = NOWHERE;
        self.to_place[self.mover] = self.to_place[self.mover].saturating_sub(1);
        self.mover = self.next_seat();
        while !self.is_over() && !self.can_play() {
            self.playing &= !(1 << self.mover);
            self.amazons[self.mover] = Board::none();
            self.mover = self.next_seat();
        }
    }

    fn can_play(&self) -> bool {
        self.is_placing() || !(self.amazons[self.mover].grown() & Self::landings(self.empty, self.paper)).is_empty()
    }
}
