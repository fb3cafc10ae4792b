//! From what a source has found to one line for each turn.

use std::cmp::Reverse;
use std::collections::HashMap;

use quadrille_games::{Game, PositionKey, Reason, Seat};
use serde::{Deserialize, Serialize};

use crate::{Ending, Record};

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Score {
    /// Who won, if anybody did.
    pub winner: Option<Seat>,
    /// Without a winner: whether it was drawn, and not left unfinished.
    pub drawn: bool,
}

impl Score {
    /// The score of a game that has a result.
    pub fn decided(winner: Option<Seat>) -> Score {
        Score { winner, drawn: winner.is_none() }
    }

    /// The score that a record gives.
    pub fn of(record: &Record) -> Score {
        match record.ending() {
            None | Some(Ending { reason: Some(Reason::CalledOff), .. }) => Score::default(),
            Some(ending) => Score::decided(ending.winner),
        }
    }

    /// The winner's number, `=` for a draw, or `*`.
    pub fn sign(self) -> char {
        let winner = self.winner.and_then(|seat| char::from_digit(seat.number() as u32, 10));
        winner.unwrap_or(if self.drawn { '=' } else { '*' })
    }

    /// The opposite of [`Score::sign`].
    pub fn from_sign(sign: char) -> Score {
        Score { winner: sign.to_digit(10).and_then(|number| Seat::from_number(number as usize)), drawn: sign == '=' }
    }
}

/// Games that went on from a position with the same turn, and ended alike.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = TurnCount))]
pub struct Count {
    /// As those games have it.
    pub turn: String,
    /// Whether they had the mirror image of the position.
    #[serde(default)]
    pub mirrored: bool,
    /// How they ended.
    #[serde(flatten)]
    pub score: Score,
    /// How many they are.
    pub games: u32,
}

/// A turn, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ExploredTurn))]
pub struct Line {
    /// Legal in the position that was asked for. Of the turns that share the line, the commonest.
    pub turn: String,
    /// Unfinished ones too.
    pub games: u64,
    /// By seat.
    pub wins: Vec<u64>,
    /// The games that were drawn.
    pub draws: u64,
    /// Which of the counts it adds up, by their places from 0.
    #[serde(skip)]
    pub counts: Vec<usize>,
}

/// What becomes of turns that are written differently and lead to the same position, such as a loop walked either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spellings {
    /// Each has its line.
    Apart,
    /// They share one.
    Together,
}

/// What the turns of one line have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Likeness {
    Text(String),
    Position(PositionKey),
}

/// One line for each turn, commonest first. In a symmetric position a turn and its mirror image share a line.
///
/// A count whose turn is not legal here is left out.
pub fn lines(game: &Game, counts: &[Count], spellings: Spellings) -> Vec<Line> {
    let symmetric = game.key() == game.mirror_key();
    let recognise = |count: &Count| {
        let mut after = game.continuation();
        after.play(&if count.mirrored { game.mirror_turn(&count.turn)? } else { count.turn.clone() }).ok()?;
        let turn = after.turns()[0].clone();
        let likeness = match (spellings, symmetric) {
            (Spellings::Apart, false) => Likeness::Text(turn.clone()),
            (Spellings::Apart, true) => Likeness::Text(game.mirror_turn(&turn)?.min(turn.clone())),
            (Spellings::Together, false) => Likeness::Position(after.key()),
            (Spellings::Together, true) => Likeness::Position(after.key().min(after.mirror_key())),
        };
        Some((likeness, turn))
    };
    let mut recognised = HashMap::new();
    let mut groups: HashMap<Likeness, HashMap<String, Vec<usize>>> = HashMap::new();
    for (place, count) in counts.iter().enumerate().filter(|(_, count)| count.games > 0) {
        let found = recognised.entry((&count.turn, count.mirrored)).or_insert_with(|| recognise(count));
        if let Some((likeness, turn)) = found.clone() {
            groups.entry(likeness).or_default().entry(turn).or_default().push(place);
        }
    }
    let mut lines = Vec::from_iter(groups.into_values().map(|turns| line(game.seats(), counts, turns)));
    lines.sort_unstable_by(|one, other| (other.games, &one.turn).cmp(&(one.games, &other.turn)));
    lines
}

fn line(seats: usize, counts: &[Count], turns: HashMap<String, Vec<usize>>) -> Line {
    let sum = |places: &[usize], counted: &dyn Fn(Score) -> bool| -> u64 {
        let among = places.iter().map(|&place| &counts[place]);
        among.filter(|count| counted(count.score)).map(|count| u64::from(count.games)).sum()
    };
    let commonest = turns.iter().min_by_key(|&(turn, places)| (Reverse(sum(places, &|_| true)), turn));
    let turn = commonest.expect("a group has a turn").0.clone();
    let mut places = Vec::from_iter(turns.into_values().flatten());
    places.sort_unstable();
    Line {
        turn,
        games: sum(&places, &|_| true),
        wins: Vec::from_iter((0..seats).map(|index| sum(&places, &|it| it.winner == Some(Seat::from_index(index))))),
        draws: sum(&places, &|score| score.winner.is_none() && score.drawn),
        counts: places,
    }
}
