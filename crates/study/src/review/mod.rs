//! Finding a game's mistakes, and saying what was wrong with each.
//!
//! ```
//! use quadrille_games::{KINDS, Limits};
//! use quadrille_study::review::review;
//!
//! let game = quadrille_games::start(KINDS[0].name())?;
//! let game = game.after(&game.random_turn(|_| 0).expect("the game is not over"));
//! let first = &review(&game, &Limits::for_nodes(1_000)).turns[0];
//! println!("{}: {}", first.verdict, first.reason.text("pl"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bookmark;

use std::fmt;

use quadrille_games::{Computer, Game, Lapse, Limits, Outlook, Proof, Seat};
use serde::{Deserialize, Serialize};

pub use self::bookmark::{Bookmark, Conclusion};
use crate::game_message::other_answer;
use crate::{Ending, Message};

/// The least fall in a player's chance that earns each verdict.
const VERDICTS: [(f32, Verdict); 3] = [(0.35, Verdict::Blunder), (0.2, Verdict::Mistake), (0.1, Verdict::Inaccuracy)];

/// How good a turn was, from the best down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The engine's own choice, or a turn that wins the game.
    Best,
    /// It costs less than 10 points of the chance to win.
    Good,
    /// It costs 10 points or more, or passes up a win on the spot.
    Inaccuracy,
    /// It costs 20 points or more, or needlessly loses by the next turn.
    Mistake,
    /// It costs 35 points or more.
    Blunder,
}

impl fmt::Display for Verdict {
    /// The same word as in JSON.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// One turn of a review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// The number of turns played before this one.
    pub ply: usize,
    /// Who played it.
    pub seat: Seat,
    /// What was played.
    pub turn: String,
    /// The seat's chance after its turn, from 0 to 1.
    pub win_probability: f32,
    /// Set where that chance is no estimate.
    pub proved: Option<Proof>,
    /// The engine's choice, or the turn played if that turned out better.
    pub best: String,
    /// The seat's chance after the engine's choice.
    pub best_probability: f32,
    /// Set where that chance is no estimate.
    pub best_proved: Option<Proof>,
    /// The play that the engine expects after the turn. It begins with any answer that the reason names.
    pub refutation: Vec<String>,
    /// How good the turn was.
    pub verdict: Verdict,
    /// The reason in English.
    pub why: String,
    /// What was wrong with the turn, or a word of praise. It never names the better turn.
    #[serde(deserialize_with = "crate::game_message::read")]
    pub reason: Message,
}

/// A whole game's review.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Review {
    /// One for each turn played.
    pub turns: Vec<ReviewedTurn>,
    /// The ply where the game was lost.
    pub turning_point: Option<usize>,
    /// Why there is no such ply.
    #[serde(default)]
    pub conclusion: Option<Message>,
}

/// Reviews a game, searching each position within the limits.
pub fn review(game: &Game, limits: &Limits) -> Review {
    let mut computer = Computer::default();
    let mut reviewer = Reviewer::new(game, Bookmark::at(0), &mut computer, limits);
    let turns = reviewer.by_ref().collect();
    reviewer.sum_up(turns, None)
}

/// Reviews a game one turn at a time.
pub struct Reviewer<'a> {
    game: &'a Game,
    position: Game,
    bookmark: Bookmark,
    computer: &'a mut Computer,
    limits: &'a Limits,
}

/// A seat's chance in a position, and the play expected from there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Prospect {
    seat: Seat,
    chance: f32,
    proved: Option<Proof>,
    line: Vec<String>,
}

impl Prospect {
    fn certain(seat: Seat, proof: Proof) -> Prospect {
        let chance = match proof {
            Proof::Win => 1.0,
            Proof::Draw => 0.5,
            Proof::Loss => 0.0,
        };
        Prospect { seat, chance, proved: Some(proof), line: Vec::new() }
    }

    fn fits(&self, position: &Game) -> bool {
        let mut later = position.clone();
        position.seats() == 2 && !self.line.is_empty() && self.line.iter().all(|turn| later.play(turn).is_ok())
    }

    /// The same for either seat of a game of two.
    fn of(self, seat: Seat) -> Prospect {
        let opposite = |proof| match proof {
            Proof::Win => Proof::Loss,
            Proof::Draw => Proof::Draw,
            Proof::Loss => Proof::Win,
        };
        match seat == self.seat {
            true => self,
            false => Prospect { seat, chance: 1.0 - self.chance, proved: self.proved.map(opposite), line: self.line },
        }
    }
}

impl<'a> Reviewer<'a> {
    /// Starts or resumes a review. A turn takes one search, and another if it looks like a mistake.
    pub fn new(game: &'a Game, mut bookmark: Bookmark, computer: &'a mut Computer, limits: &'a Limits) -> Reviewer<'a> {
        let position = game.rewound(bookmark.ply());
        // A bookmark may have been anywhere.
        bookmark.foreseen.take_if(|prospect| !prospect.fits(&position));
        Reviewer { game, position, bookmark, computer, limits }
    }

    /// How far the review has come.
    pub fn bookmark(&self) -> &Bookmark {
        &self.bookmark
    }

    /// The whole review, from the turns that this reviewer gave and any ending off the board.
    pub fn sum_up(&self, turns: Vec<ReviewedTurn>, ending: Option<Ending>) -> Review {
        let Conclusion { turning_point, conclusion } = self.bookmark.conclude(self.game, ending);
        Review { turns, turning_point, conclusion }
    }

    fn prospect(&mut self, game: &Game, seat: Seat) -> Prospect {
        let status = game.status();
        if status.out.is_some_and(|out| out.contains(&seat)) {
            return Prospect::certain(seat, Proof::Loss);
        }
        let Some((mover, mut advice)) = status.to_move.zip(self.computer.think(game, self.limits)) else {
            let result = |winner| if winner == seat { Proof::Win } else { Proof::Loss };
            return Prospect::certain(seat, status.winner.map_or(Proof::Draw, result));
        };
        if mover == seat || game.seats() == 2 {
            let line = advice.lines.swap_remove(0).turns;
            return Prospect { seat: mover, chance: advice.win_probability, proved: advice.proved, line }.of(seat);
        }
        // An engine gives only the mover's chance, so the others play on until the seat is to move.
        let mut later = self.prospect(&game.after(&advice.turn), seat);
        later.line.insert(0, advice.turn);
        Prospect { proved: None, ..later }
    }

    fn weigh(&mut self, before: &Game, played: &Game, turn: &str) -> Option<ReviewedTurn> {
        let seat = before.status().to_move?;
        let mut hope =
            self.bookmark.foreseen.take().map_or_else(|| self.prospect(before, seat), |known| known.of(seat));
        let got = self.prospect(played, seat);
        self.bookmark.foreseen = (played.seats() == 2).then(|| got.clone());
        let praised = |verdict, key| Some(reviewed(before, turn, &got, verdict, Message::new(key)));
        if played.status().winner == Some(seat) {
            return praised(Verdict::Best, "why-wins");
        }
        let best = hope.line.remove(0);
        if best == turn {
            return praised(Verdict::Best, "why-best");
        }
        let better = before.after(&best);
        let no_fault = if hope.proved == Some(Proof::Loss) { "why-lost-anyway" } else { "why-good" };
        if hope.proved.is_none() && verdict_on(hope.chance - got.chance) > Verdict::Good {
            // Estimates from either side of a turn differ by themselves, so like is compared with like.
            hope = self.prospect(&better, seat);
        }
        if got.chance > hope.chance {
            return praised(Verdict::Good, "why-good");
        }
        let (played, better) = (Outlook { game: played, line: &got.line }, Outlook { game: &better, line: &hope.line });
        let loses_by_next_turn = |outlook: Outlook| outlook.after(1).status().winner.is_some_and(|won| won != seat);
        let least = if loses_by_next_turn(played) && hope.proved != Some(Proof::Loss) && !loses_by_next_turn(better) {
            Verdict::Mistake
        } else if better.game.status().winner == Some(seat) && got.proved != Some(Proof::Win) {
            Verdict::Inaccuracy
        } else {
            Verdict::Good
        };
        let verdict = verdict_on(hope.chance - got.chance).max(least);
        let reason = match verdict {
            Verdict::Good => Message::new(no_fault),
            _ => explain(&Lapse { seat, before, played, better }, hope.chance, got.chance),
        };
        let mut row = reviewed(before, turn, &got, verdict, reason);
        if let Some(answer) = other_answer(&row.reason, &got.line) {
            let onward = self.prospect(&played.game.after(answer), seat).line;
            row.refutation = [vec![answer.to_owned()], onward].concat();
        }
        Some(ReviewedTurn { best, best_probability: rounded(hope.chance), best_proved: hope.proved, ..row })
    }
}

impl Iterator for Reviewer<'_> {
    type Item = ReviewedTurn;

    fn next(&mut self) -> Option<ReviewedTurn> {
        let turn = self.game.turns().get(self.bookmark.ply())?;
        let (before, played) = (self.position.clone(), self.position.after(turn));
        let mut seats = (0..before.seats()).map(Seat::from_index);
        let row = match seats.find(|&seat| before.leaving_turn(seat).as_ref() == Some(turn)) {
            Some(seat) => {
                let lost = Prospect::certain(seat, Proof::Loss);
                reviewed(&before, turn, &lost, Verdict::Good, Message::new("why-leaves"))
            }
            None => self.weigh(&before, &played, turn)?,
        };
        self.position = played;
        self.bookmark.note(&row, before.seats());
        Some(row)
    }
}

/// The game's own reason, or else a general one.
fn explain(lapse: &Lapse, before: f32, after: f32) -> Message {
    let [before, after] = [before, after].map(|chance| (100.0 * chance).round() as u8);
    let own = lapse.before.kind().teacher().and_then(|teacher| teacher.explain(lapse));
    own.unwrap_or_else(|| match lapse.played.line {
        [] => Message::new("why-loses-game"),
        [reply, ..] => Message::new("why-falls").with("turn", &**reply).with("before", before).with("after", after),
    })
}

fn verdict_on(fall: f32) -> Verdict {
    VERDICTS.into_iter().find(|&(least, _)| fall >= least).map_or(Verdict::Good, |(_, verdict)| verdict)
}

/// The turn itself stands as the best one.
fn reviewed(before: &Game, turn: &str, got: &Prospect, verdict: Verdict, reason: Message) -> ReviewedTurn {
    ReviewedTurn {
        ply: before.turns().len(),
        seat: got.seat,
        turn: turn.to_owned(),
        win_probability: rounded(got.chance),
        proved: got.proved,
        best: turn.to_owned(),
        best_probability: rounded(got.chance),
        best_proved: got.proved,
        refutation: got.line.clone(),
        verdict,
        why: reason.text("en"),
        reason,
    }
}

fn rounded(chance: f32) -> f32 {
    (1000.0 * chance).round() / 1000.0
}
