//! The computer player.

use std::ops::ControlFlow;
use std::time::Duration;

use quadrille_core::{Advice, Engine, Limits, Line, Rules, Solution, Speed};
use quadrille_search::Budget;

use crate::Amazons;

/// The computer player of Amazons: it takes the turn that leaves it the most territory.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct AmazonsEngine {}

impl Engine<Amazons> for AmazonsEngine {
    fn think(&mut self, position: &Amazons, limits: &Limits, _report: &mut dyn FnMut(&Advice)) -> Advice {
        let budget = Budget::new(limits);
        let mover = position.status().to_move;
        let mut scored = Vec::new();
        let _ = position.for_each_turn(&mut |steps| {
            let mut after = position.clone();
            let turn = after.play(&position.write_turn(steps)).expect("a listed turn is legal");
            let territory = after.territory();
            let own = territory.iter().filter(|(_, seat)| Some(*seat) == mover).count();
            scored.push(Line::new(vec![turn], (own + 1) as f32 / (territory.len() + 2) as f32, None));
            budget.spend(1);
            if budget.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        scored.sort_by(|left, right| right.win_probability.total_cmp(&left.win_probability));
        scored.truncate(limits.lines.max(1));
        Advice::new(scored, budget.nodes())
    }

    fn solve(&mut self, _position: &Amazons, _limits: &Limits, _report: &mut dyn FnMut(u64)) -> Option<Solution> {
        None
    }

    fn bench(_time: Duration) -> Vec<Speed> {
        Vec::new()
    }
}
