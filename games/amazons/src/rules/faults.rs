use quadrille_core::Seat;
use quadrille_text::faults;

use super::square::Square;
use crate::texts::TEXTS;

faults! {
    /// What goes from one square to another.
    pub enum Flier in TEXTS {
        Amazon = "amazons-flier-amazon",
        Arrow = "amazons-flier-arrow",
    }
}

faults! {
    /// The rule that a turn breaks.
    #[non_exhaustive]
    pub enum Foul in TEXTS {
        Late = "amazons-foul-late",
        Unreadable = "amazons-foul-unreadable",
        NoSquare { text: String } = "amazons-foul-no-square",
        NoSeat { text: String } = "amazons-foul-no-seat",
        OutOfOrder = "amazons-foul-out-of-order",
        OffBoard { square: Square, width: usize, height: usize } = "amazons-foul-off-board",
        TwoCannotLeave = "amazons-foul-two-cannot-leave",
        SeatAbsent { seat: Seat, seats: usize } = "amazons-foul-seat-absent",
        AlreadyOut { seat: Seat } = "amazons-foul-already-out",
        NoneToPlace { seat: Seat } = "amazons-foul-none-to-place",
        MustPlace { seat: Seat } = "amazons-foul-must-place",
        OffRim { square: Square } = "amazons-foul-off-rim",
        Taken { square: Square } = "amazons-foul-taken",
        NoAmazon { square: Square } = "amazons-foul-no-amazon",
        NotOwn { square: Square, owner: Seat, seat: Seat } = "amazons-foul-not-own",
        ShutIn { square: Square } = "amazons-foul-shut-in",
        NoShotAnywhere { square: Square } = "amazons-foul-no-shot-anywhere",
        NoShot { from: Square, to: Square } = "amazons-foul-no-shot",
        SquareLeft { from: Square } = "amazons-foul-square-left",
        Stays { flier: Flier, from: Square } = "amazons-foul-stays",
        NotInLine { flier: Flier, from: Square, to: Square } = "amazons-foul-not-in-line",
        Occupied { flier: Flier, to: Square } = "amazons-foul-occupied",
        InTheWay { flier: Flier, square: Square, to: Square } = "amazons-foul-in-the-way",
    }
}

faults! {
    /// What is wrong with an option of the spec. Rows count from the top.
    pub(super) enum SetupFault in TEXTS {
        SizeAndBoard = "amazons-spec-size-and-board",
        TurnAlone = "amazons-spec-turn-alone",
        Turn { seats: usize, letters: String } = "amazons-spec-turn",
        TooTall { rows: usize, most: usize } = "amazons-spec-too-tall",
        RowUneven { row: usize, squares: usize, first: usize } = "amazons-spec-row-uneven",
        RowLetter { row: usize, letter: String } = "amazons-spec-row-letter",
        RowWide { row: usize, most: usize } = "amazons-spec-row-wide",
        RowEmpty { row: usize } = "amazons-spec-row-empty",
        NoAmazon { seat: Seat, letter: char, seats: usize } = "amazons-spec-no-amazon",
        ExtraSeat { seat: Seat, letter: char, seats: usize } = "amazons-spec-extra-seat",
        TooMany { seat: Seat, letter: char, amazons: usize, most: usize } = "amazons-spec-too-many",
    }
}
