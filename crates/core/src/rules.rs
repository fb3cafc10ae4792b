use std::ops::ControlFlow;

use quadrille_text::{Message, faults, quote, worded};

use crate::{PositionKey, Scene, Seat, Shape, Spec, SpecError, Status, StepGraph};

/// What a step left to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The same player owes another step.
    TurnGoesOn,
    /// The turn is complete.
    TurnEnded,
}

/// A turn that the rules refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnError {
    /// The turn as it was given.
    pub turn: String,
    /// Which rule it breaks.
    pub reason: Message,
}

impl TurnError {
    /// The refusal of a game's turn with this number, from 1.
    pub fn numbered(self, number: usize) -> Message {
        Message::new("turn-numbered").with("number", number).with("why", self)
    }
}

impl From<TurnError> for Message {
    fn from(error: TurnError) -> Message {
        Message::new("turn-illegal").with("turn", quote(&error.turn)).with("why", error.reason)
    }
}
worded!(TurnError);

faults! {
    /// What can be wrong with a turn of any game.
    enum ChainFault {
        Late = "turn-late",
        Overlong { whole: String } = "turn-overlong",
        Unfinished = "turn-unfinished",
    }
}

/// A position of a game, with the rules that lead on from it.
///
/// A turn is a chain of steps. Only [`Rules::step`] and [`Rules::legal_steps`] ever see a position
/// in the middle of a turn.
pub trait Rules: Clone + Send + Sync + 'static {
    /// The name that starts this game's specs.
    const NAME: &'static str;
    /// One part of a turn.
    type Step: Copy;
    /// Which rule a step or a turn's text breaks.
    type Foul: Into<Message> + std::fmt::Debug;

    /// The starting position of a spec.
    fn from_spec(spec: &Spec) -> Result<Self, SpecError>;

    /// The spec that started this game, with its options in order and defaults left out.
    fn spec(&self) -> String;

    /// How many players started.
    fn seats(&self) -> usize;

    /// Whose turn it is, or how the game ended.
    fn status(&self) -> Status;

    /// The steps that can come next: none once the game is over. Each leads on to a whole turn.
    fn legal_steps(&self) -> Vec<Self::Step>;

    /// Makes one step, or says why it is illegal and changes nothing.
    fn step(&mut self, step: Self::Step) -> Result<Progress, Self::Foul>;

    /// Reads a turn's notation, without judging whether it is legal.
    fn read_turn(&self, text: &str) -> Result<Vec<Self::Step>, Self::Foul>;

    /// Writes a turn in the game's notation.
    fn write_turn(&self, steps: &[Self::Step]) -> String;

    /// The drawing of this position.
    fn scene(&self) -> Scene;

    /// Shapes that explain the position when drawn over its scene, such as territory.
    fn overlay(&self) -> Vec<Shape>;

    /// Every way to make the next turn.
    fn step_graph(&self) -> StepGraph;

    /// The key of this position, or of its left-right mirror image. A release must not change it.
    fn key(&self, mirrored: bool) -> PositionKey;

    /// The same step in the left-right mirror image of the board.
    fn mirror_step(&self, step: Self::Step) -> Self::Step;

    /// The turn by which a seat leaves while the others play on. `None` where leaving ends the game.
    fn leaving_turn(&self, _seat: Seat) -> Option<String> {
        None
    }

    /// Whether this variant can end in a draw, so that players may agree to one.
    fn has_draws(&self) -> bool {
        false
    }

    /// Plays a whole turn and returns it in standard notation. After an error nothing has changed.
    fn play(&mut self, turn: &str) -> Result<String, TurnError> {
        let refuse = |reason: Message| TurnError { turn: turn.to_owned(), reason };
        if self.status().over {
            return Err(refuse(ChainFault::Late.into()));
        }
        let steps = self.read_turn(turn.trim()).map_err(|foul| refuse(foul.into()))?;
        let mut next = self.clone();
        let mut progress = Progress::TurnGoesOn;
        for (made, &step) in steps.iter().enumerate() {
            if progress == Progress::TurnEnded {
                let whole = quote(&self.write_turn(&steps[..made]));
                return Err(refuse(ChainFault::Overlong { whole }.into()));
            }
            progress = next.step(step).map_err(|foul| refuse(foul.into()))?;
        }
        if progress == Progress::TurnGoesOn {
            return Err(refuse(ChainFault::Unfinished.into()));
        }
        let written = self.write_turn(&steps);
        *self = next;
        Ok(written)
    }

    /// Visits every legal turn until told to stop. There can be billions.
    fn for_each_turn(&self, visit: &mut dyn FnMut(&[Self::Step]) -> ControlFlow<()>) -> ControlFlow<()> {
        walk_turns(self, &mut Vec::new(), &mut |steps, _| visit(steps))
    }

    /// A legal turn made of random steps, or `None` once the game is over.
    /// `choose(n)` must give a number below `n`.
    fn random_turn(&self, choose: &mut dyn FnMut(usize) -> usize) -> Option<String> {
        let mut position = self.clone();
        let mut steps = Vec::new();
        loop {
            let legal = Some(position.legal_steps()).filter(|legal| !legal.is_empty())?;
            let step = legal[choose(legal.len())];
            steps.push(step);
            if position.step(step).expect("a listed step is legal") == Progress::TurnEnded {
                return Some(self.write_turn(&steps));
            }
        }
    }

    /// The number of turn sequences of exactly this length.
    fn perft(&self, depth: u32) -> u64 {
        self.perft_by_steps(depth)
    }

    /// [`Rules::perft`] by making every step: slow, and the reference for a game's fast count.
    fn perft_by_steps(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut count = 0;
        let _ = walk_turns(self, &mut Vec::new(), &mut |_, after| {
            count += after.perft_by_steps(depth - 1);
            ControlFlow::Continue(())
        });
        count
    }
}

fn walk_turns<R: Rules>(
    position: &R,
    steps: &mut Vec<R::Step>,
    visit: &mut impl FnMut(&[R::Step], &R) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for step in position.legal_steps() {
        let mut next = position.clone();
        steps.push(step);
        match next.step(step).expect("a listed step is legal") {
            Progress::TurnGoesOn => walk_turns(&next, steps, visit)?,
            Progress::TurnEnded => visit(steps, &next)?,
        }
        steps.pop();
    }
    ControlFlow::Continue(())
}
