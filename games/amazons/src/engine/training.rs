//! What the training tool needs from inside the engine. It changes with the engine and is no stable interface.

use std::sync::Arc;

use quadrille_core::{Limits, Seat};
use quadrille_search::{Budget, VectorPath};

use super::count::Tally;
pub use super::evaluation::{
    AMAZON_FEATURES, AMAZON_UNIT_BITS, AMAZON_UNITS, AmazonLayer, BOARD_FEATURES, CONTENTS, FULLY_OPEN, Head, Layer,
    MOST_AMAZON_UNIT, Model, Network, OPENNESS, POLICY_FEATURES, POLICY_UNITS, SLOTS, SQUARE_BITS, Stack, TERRITORY,
    TRUNK_INPUTS, TRUNK_UNITS, UNIT_BITS, WEIGHT_BITS, WINDOW, Weights,
};
use super::evaluation::{Evaluator, Features, Leads, Pieces, Prospects, Question, Rows};
pub use super::search::Parameters;
use super::search::{Ranking, Skill, search};
use super::{AmazonsEngine, QUICK_COUNT};
use crate::rules::board::{self, Board, Change, ChangeLanes, NOWHERE, Position, with_position};
use crate::{Amazons, Step};

/// By how many turns each seat is expected to outlast the average of its rivals.
pub type TurnLeads = [f32; Seat::MAX];

fn in_turns(leads: Leads) -> TurnLeads {
    leads.0.map(|lead| f32::from(lead) / f32::from(Leads::TURN))
}

/// What the evaluation sees of a position, for one seat.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The seat that is judged.
    pub seat: usize,
    /// The whole board.
    pub board: [i16; BOARD_FEATURES],
    /// That seat's amazons, and its rivals'.
    pub amazons: [Vec<AmazonInputs>; 2],
}

/// What the evaluation sees of one amazon.
#[derive(Clone, Copy, Debug)]
pub struct AmazonInputs {
    /// Its counts.
    pub counts: [i16; AMAZON_FEATURES],
    /// For each content, a bit for each slot that has it.
    pub squares: [u64; CONTENTS],
}

/// What the policy sees of a change, and by how many turns the evaluation puts it behind the best.
pub type Choice = ([i16; POLICY_FEATURES], f32);

/// An engine with other numbers than the built-in ones.
pub fn engine(weights: Arc<Weights>, parameters: Parameters) -> AmazonsEngine {
    AmazonsEngine::with(weights, parameters)
}

/// The built-in engine, on other vector instructions than the fastest.
pub fn engine_on(path: VectorPath) -> AmazonsEngine {
    AmazonsEngine { path, ..AmazonsEngine::default() }
}

/// Perft on other vector instructions than the fastest.
pub fn perft_on(path: VectorPath, game: &Amazons, depth: u32) -> u64 {
    with_position!(game, |position| board::perft(&position, depth, path))
}

/// What a search made of a position.
#[derive(Debug)]
pub struct Analysis {
    /// After the best turn.
    pub leads: TurnLeads,
    /// Whether those are no estimate.
    pub is_proved: bool,
    /// None in a separated position, which is counted.
    pub turn: Option<String>,
}

/// Searches for the turn of this rank, 0 being the best.
pub fn analyse(engine: &mut AmazonsEngine, game: &Amazons, limits: &Limits, rank: usize) -> Analysis {
    fn of<const W: usize>(
        engine: &mut AmazonsEngine,
        position: &Position<W>,
        limits: &Limits,
        rank: usize,
    ) -> Analysis {
        let budget = Budget::new(limits);
        engine.memory.prepare_to_search(limits, Skill::of(limits.level, position));
        let (shared, filler, _) = engine.equip(position.players(), &budget);
        if position.is_separated() {
            let tally = Tally::of(position, position.playing, filler, QUICK_COUNT, &budget);
            return Analysis { leads: in_turns(tally.leads(position)), is_proved: true, turn: None };
        }
        let best = search(position, shared, filler, limits, None, &mut |_| ()).best(rank + 1, shared.parameters);
        let turn = best.last().map(|edge| edge.change.text::<W>());
        Analysis { leads: in_turns(best[0].leads), is_proved: best[0].is_settled(), turn }
    }
    with_position!(game, |position| of(engine, &position, limits, rank))
}

/// The number of empty squares that the mover and a rival can both get to.
pub fn contested(game: &Amazons) -> u16 {
    with_position!(game, |position| position.contested())
}

/// The inputs of the evaluation after a whole turn, for each seat that it judges.
pub fn inputs_after(game: &Amazons, turn: &[Step]) -> Vec<Inputs> {
    fn of<const W: usize>(position: &Position<W>, turn: &[Step]) -> Vec<Inputs> {
        let number = Board::<W>::number;
        match *turn {
            [Step::Place(to)] => inputs(position, Change::new(NOWHERE, number(to), NOWHERE)),
            [Step::Pick(from), Step::Move(to), Step::Shoot(arrow)] => {
                inputs(position, Change::new(number(from), number(to), number(arrow)))
            }
            _ => Vec::new(),
        }
    }
    with_position!(game, |position| of(&position, turn))
}

/// The inputs after a queen move, with the evaluation after its best arrow. Given how many moves there are,
/// `choose_rank` picks one, 0 being the most promising. `None` while placing.
pub fn inputs_before_arrow(
    game: &Amazons,
    weights: &Weights,
    choose_rank: &mut dyn FnMut(usize) -> usize,
) -> Option<(Vec<Inputs>, TurnLeads)> {
    fn of<const W: usize>(
        position: &Position<W>,
        evaluator: Evaluator,
        choose_rank: &mut dyn FnMut(usize) -> usize,
    ) -> Option<(Vec<Inputs>, TurnLeads)> {
        let mut ranking = (!position.is_placing()).then(Ranking::new)?;
        position.for_each_change(|change| ranking.changes.push(change));
        let rank = choose_rank(ranking.changes.len());
        ranking.keep_promising(position, evaluator, rank..rank + 1);
        let start = ranking.changes.pop()?;
        position.for_each_turn_with(start, |turn| ranking.changes.push(turn));
        ranking.score_all(position, evaluator);
        Some((inputs(position, start), in_turns(ranking.best(1).next()?.1)))
    }
    with_position!(game, |position| of(&position, Evaluator { weights, path: VectorPath::in_use() }, choose_rank))
}

/// So many arrows and so many queen moves, each picked by `choose_rank`. The arrows follow the last of the moves.
pub fn choices(
    game: &Amazons,
    weights: &Weights,
    count: usize,
    choose_rank: &mut dyn FnMut(usize) -> usize,
) -> [Vec<Choice>; 2] {
    let evaluator = Evaluator { weights, path: VectorPath::in_use() };
    let mut choices = [Vec::new(), Vec::new()];
    with_position!(game, |position| {
        let mut position = position;
        if position.is_placing() {
            return choices;
        }
        for choices in choices.iter_mut().rev() {
            let (mut ranking, mut prospects) = (Ranking::new(), Prospects::new(&position));
            position.for_each_change(|change| ranking.changes.push(change));
            ranking.score_all(&position, evaluator);
            let ranked = Vec::from_iter(ranking.best(usize::MAX));
            let picked = Vec::from_iter((0..count).map(|_| ranked[choose_rank(ranked.len())]));
            choices.extend(picked.iter().map(|&(change, leads)| {
                let mut features = [0u64; POLICY_FEATURES];
                prospects.describe(ChangeLanes::load(&[change]), &mut features);
                let [best, own] = [ranked[0].1, leads].map(|leads| f32::from(leads.worth(position.mover)));
                (features.map(|count| count as i16), (best - own) / f32::from(Leads::TURN))
            }));
            position.make(picked[count - 1].0);
        }
    });
    choices
}

fn inputs<const W: usize>(position: &Position<W>, change: Change) -> Vec<Inputs> {
    let judged = if position.players() == 2 { 1 } else { Seat::MAX };
    let describe = |seat| {
        let question = Question { position, seat, owes_arrow: change.owes_arrow() };
        let (mut board, mut pieces, mut amazons) = ([0; BOARD_FEATURES], Pieces::new(), [Vec::new(), Vec::new()]);
        let mut features = Features::<u64, W>::new(&mut board, &mut pieces);
        features.describe_board(question, ChangeLanes::load(&[change]));
        let moved = |square| if square == change.from() { change.to() } else { square };
        let [own, rivals] = [0, 1].map(|side| {
            question.amazons(side).fold(Board::<W>::none(), |amazons, square| amazons | Board::only(moved(square)))
        });
        let contents = [ChangeLanes::<u64>::load(&[change]).empty_after(position), own, rivals].map(Rows::of);
        let all = (0..2).flat_map(|side| question.amazons(side).map(move |square| (side, moved(square))));
        for (number, (side, square)) in all.enumerate() {
            let counts = features.describe_amazon(number).map(|count| count as i16);
            amazons[side].push(AmazonInputs { counts, squares: contents.each_ref().map(|it| it.window::<W>(square)) });
        }
        Inputs { seat, board: features.board.map(|count| count as i16), amazons }
    };
    position.turn_order().take(judged).map(describe).collect()
}
