//! The reasons for which a game says no, where there is more to say than a code.

use quadrille_text::Message;

use crate::refusals;

refusals! {
    /// Why a command is refused.
    pub enum GameRefusal {
        Over = "turn-late" as GameOver,
        Begun = "table-begun" as GameBegun,
        StaleVersion { version: u32, asked: u32 } = "table-stale-version" as StaleVersion,
        StalePly { played: usize, asked: usize } = "table-stale-ply" as StalePly,
        MovedOnWhileCounted = "table-moved-on" as StalePly,
        NotYourTurn { seat: usize } = "table-not-your-turn" as NotYourTurn,
        NoOpenSeat = "table-no-open-seat" as NoOpenSeat,
        NoSuchTurn = "table-no-such-turn" as NothingToTakeBack,
        LeftSince = "table-left-since" as NothingToTakeBack,
        Answered = "table-answered" as NothingToTakeBack,
        OrganiserNames = "table-organiser-names" as RoomGame,
        OrganiserSettles = "table-organiser-settles" as RoomGame,
        OrganiserStarts = "table-organiser-starts" as RoomGame,
        NotOrganiser = "table-not-organiser" as NotOrganiser,
        NoDraws = "table-draw-none" as NoDraw,
        DrawUnasked = "table-draw-unasked" as NoDraw,
        DrawEarly = "table-draw-early" as NoDraw,
        DrawAgain = "table-draw-again" as NoDraw,
        NobodyListens = "table-say-alone" as BadValue,
        SaidEnough = "table-said-enough" as RateLimited,
        NoSuchWinner = "table-no-such-winner" as BadValue,
    }
}

refusals! {
    /// Why a game cannot be set up.
    pub enum SetupRefusal {
        Seats { listed: usize, seats: usize } = "table-seats" as BadValue,
        Names { listed: usize, seats: usize } = "table-names" as BadValue,
        Games { seats: usize, most: u32 } = "table-games" as BadValue,
        UnknownSeat { seat: String } = "table-unknown-seat" as BadValue,
        Clock = "table-clock" as BadValue,
        ClockPerTurn = "table-clock-per-turn" as BadValue,
        RatedOffline = "table-rated-offline" as BadValue,
        ShownOpen = "table-shown-open" as BadValue,
        ClockByLink = "table-clock-by-link" as BadValue,
    }
}

refusals! {
    /// Why a link cannot be made or followed.
    pub enum LinkRefusal {
        NoFriend = "table-link-no-friend" as BadValue,
        Seat { seat: usize } = "table-link-seat" as BadLink,
        Series = "table-link-series" as BadLink,
        Turn { number: usize } = "table-link-turn" as BadLink,
        End = "table-link-end" as BadLink,
        AnotherGame = "table-link-another-game" as BadLink,
    }
}

refusals! {
    /// Why stored events do not make a game.
    pub enum Damage {
        Rules { why: Message } = "table-damage-rules" as DamagedGame,
        Seats = "table-damage-seats" as DamagedGame,
        Order = "table-damage-order" as DamagedGame,
    }
}
