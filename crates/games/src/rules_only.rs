//! Catalogue entries that do not mention their engines or their texts, so that the linker drops both.

use std::marker::PhantomData;
use std::time::Duration;

use crate::{Advice, Engine, Kind, Limits, Rules, Solution, Speed};

pub(crate) const fn kind<R: Rules, E: Engine<R>>() -> Kind {
    Kind::of::<R, Absent<E>>().without_texts()
}

#[derive(Default)]
struct Absent<E>(PhantomData<E>);

impl<R: Rules, E: Engine<R>> Engine<R> for Absent<E> {
    const COUNTS: bool = E::COUNTS;

    fn think(&mut self, _: &R, _: &Limits, _: &mut dyn FnMut(&Advice)) -> Advice {
        panic!("this build has no engines")
    }

    fn solve(&mut self, _: &R, _: &Limits, _: &mut dyn FnMut(u64)) -> Option<Solution> {
        panic!("this build has no engines")
    }

    fn bench(_: Duration) -> Vec<Speed> {
        Vec::new()
    }
}
