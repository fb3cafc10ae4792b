//! What reviews and puzzles need to know about a particular game.

use std::ops::ControlFlow;

use super::Game;
use crate::{Limits, Message, Seat, Solution};

/// A game's own reasons in reviews, and its puzzles. A game without one is reviewed in general words.
pub trait Teacher: Sync {
    /// What is wrong with a turn, without giving the better one away. A reason that tells what the turn missed has
    /// `-misses-` in its key, and a puzzle keeps that hint back.
    fn explain(&self, lapse: &Lapse) -> Option<Message>;

    /// The game's puzzles, if it has any.
    fn puzzles(&self) -> Option<PuzzleBook>;
}

/// A turn that was played, beside a better one.
pub struct Lapse<'a> {
    /// Who played it.
    pub seat: Seat,
    /// Where it was played.
    pub before: &'a Game,
    /// What it leads to.
    pub played: Outlook<'a>,
    /// What the better turn leads to.
    pub better: Outlook<'a>,
}

/// A game, and the play expected from there.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    /// Where the line starts.
    pub game: &'a Game,
    /// Legal turns.
    pub line: &'a [String],
}

impl Outlook<'_> {
    /// The game after at most so many turns of the line.
    pub fn after(&self, turns: usize) -> Game {
        self.line.iter().take(turns).fold(self.game.clone(), |game, turn| game.after(turn))
    }
}

/// A game's puzzles: those that it ships, and how others are found and judged.
#[derive(Clone, Copy)]
pub struct PuzzleBook {
    /// What they can be about.
    pub themes: &'static [Theme],
    /// Sets as lines of JSON, the first with the standard rules. People's progress and printed sheets refer to
    /// their ids, so sets may be added, but none may change.
    pub sets: &'static [&'static str],
    /// JSON: by id, the first turns that meet a task besides the main line's.
    pub other_solutions: &'static str,
    /// Starts a prover for positions with two players.
    pub prover: fn(Allowance) -> Box<dyn Prover>,
}

/// What a puzzle is about.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// The message `puzzle-theme-NAME` is its title.
    pub name: &'static str,
    /// How many times harder each turn of the solver's own makes a puzzle.
    pub hardness_per_turn: f64,
}

/// The limits for a search of so many nodes, unless its time is up.
pub type Allowance = Box<dyn Fn(Effort, u64) -> Option<Limits>>;

/// What a proof is wanted for. A game gives each an amount of work, so that every machine finds the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// For each of the many positions that might be puzzles.
    Glance,
    /// For the few that still might be after a glance.
    Sifting,
    /// For play that need only convince: a defence, a refutation or a reason.
    Showing,
    /// For a turn that somebody tried.
    Judging,
}

/// What a search says about a game's result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forecast {
    /// Proved.
    Won(Seat),
    /// This may be a win that was only too long to prove.
    Doubtful(Seat),
    /// Nobody is near a win.
    Open,
    /// There is no telling.
    Unknown,
}

/// The searches behind a game's puzzles.
pub trait Prover {
    /// What can be found out about the result.
    fn forecast(&mut self, game: &Game, effort: Effort) -> Forecast;

    /// The result, where the greatest effort proves it, with a turn that keeps it for a mover who does not lose.
    fn prove(&mut self, game: &Game) -> Option<Solution>;

    /// Whether a seat wins with at most so many more turns of its own. `None` where that cannot be told.
    fn wins_within(&self, _game: &Game, _seat: Seat, _turns: u32, _effort: Effort) -> Option<bool> {
        None
    }

    /// A quickest way on for a mover who is proved to win, if it is quick enough to be seen.
    fn attack(&mut self, game: &Game, effort: Effort) -> Option<String>;

    /// A stubborn turn of a mover who is proved to lose.
    fn defend(&mut self, game: &Game, effort: Effort) -> Option<String>;

    /// Why a puzzle that began at `start` has nothing left to ask, though the game goes on.
    fn settlement(&self, _start: &Game, _game: &Game) -> Option<Message> {
        None
    }

    /// A made-up position, for a theme that play seldom shows. `choose(n)` gives a number below `n`.
    fn compose(&self, _theme: &str, _start: &Game, _choose: &mut dyn FnMut(usize) -> usize) -> Option<Game> {
        None
    }

    /// How good the turn from `before` to `game` looks to its player, without looking ahead.
    fn appeal(&self, before: &Game, game: &Game, seat: Seat) -> i32;

    /// A puzzle's theme and task, from its main line. A task with a `count` must be met within so many turns.
    fn task(&mut self, solution: Outlook, own_turns: usize) -> Option<(Theme, Message)>;

    /// Whether no route settles a puzzle in one or two turns, given that its main line takes more.
    fn needs_three_turns(&mut self, _start: &Game) -> bool {
        true
    }
}

impl Game {
    /// The game after a turn that an engine or the rules gave. Panics if it is illegal.
    #[must_use]
    pub fn after(&self, turn: &str) -> Game {
        let mut next = self.clone();
        next.play(turn).expect("a suggested turn is legal");
        next
    }

    /// Every legal turn, unless there are more than `most`.
    pub fn legal_turns(&self, most: usize) -> Option<Vec<String>> {
        let mut turns = Vec::new();
        self.for_each_turn(|turn| {
            turns.push(turn.to_owned());
            if turns.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (turns.len() <= most).then_some(turns)
    }
}
