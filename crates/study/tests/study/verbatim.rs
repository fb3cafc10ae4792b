//! A game without a notation is read as its rules write it, whatever that looks like.

use std::time::Duration;

use quadrille_games::*;

use crate::*;

/// Like other games' turns, like move numbers and results, and like PGN's own signs.
const TURNS: [&str; 12] =
    ["a1-b1", "a1-b1,b1-b2", "d1d7g7", "NE", "pass", "3", "12", "1-0", "(1,2)", "x!", "e2→e4", "4:15"];

/// Each of [`TURNS`] is always legal.
#[derive(Clone, Default)]
struct Anything(usize);

impl Rules for Anything {
    const NAME: &'static str = "anything";
    type Step = &'static str;
    type Foul = Message;

    fn from_spec(_: &Spec) -> Result<Anything, SpecError> {
        Ok(Anything(0))
    }
    fn spec(&self) -> String {
        Anything::NAME.to_owned()
    }
    fn seats(&self) -> usize {
        2
    }
    fn status(&self) -> Status {
        Status::playing(Seat::from_index(self.0 % 2))
    }
    fn legal_steps(&self) -> Vec<&'static str> {
        TURNS.into()
    }
    fn step(&mut self, _: &'static str) -> Result<Progress, Message> {
        self.0 += 1;
        Ok(Progress::TurnEnded)
    }
    fn read_turn(&self, text: &str) -> Result<Vec<&'static str>, Message> {
        TURNS.into_iter().find(|&turn| turn == text).map(|turn| vec![turn]).ok_or(Message::new("no such turn"))
    }
    fn write_turn(&self, steps: &[&'static str]) -> String {
        steps.concat()
    }
    fn scene(&self) -> Scene {
        Scene::new(1, 1, Lattice::Points)
    }
    fn overlay(&self) -> Vec<Shape> {
        Vec::new()
    }
    fn step_graph(&self) -> StepGraph {
        StepGraph::default()
    }
    fn key(&self, _: bool) -> PositionKey {
        PositionKey::of(Anything::NAME, [self.0].into_iter())
    }
    fn mirror_step(&self, step: &'static str) -> &'static str {
        step
    }
}

impl Engine<Anything> for Anything {
    fn think(&mut self, _: &Anything, _: &Limits, _: &mut dyn FnMut(&Advice)) -> Advice {
        unreachable!("reading a record asks no engine")
    }
    fn solve(&mut self, _: &Anything, _: &Limits, _: &[Lemma], _: &mut dyn FnMut(Headway)) -> Option<Solution> {
        None
    }
    fn bench(_: Duration) -> Vec<Speed> {
        Vec::new()
    }
}

fn start() -> Game {
    Kind::of::<Anything, Anything>(KINDS[0].guide()).start(&Spec::parse("anything").unwrap()).unwrap()
}

#[track_caller]
fn read(text: &str) -> Result<Reading, ReadError> {
    let mut all: Vec<_> = quadrille_study::read(text.as_bytes(), &ReadOptions::default().with_game(&start())).collect();
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0)
}

#[test]
fn any_turns_come_back_from_pgn_and_from_a_list() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let mut game = start();
        play_randomly(&mut game, random.usize(1..60), &mut random);
        let mut record = Record::new(&game).with_comment(random.usize(..9), "3 was better");
        if random.bool() {
            record = record.with_result(Some(Seat::FIRST), Reason::Resign);
        }
        // The catalogue does not know this game, so the options name it.
        let pgn = record.to_pgn().replace("[Game \"anything\"]\n", "");
        let again = read(&pgn).unwrap();
        assert_eq!((again.record.to_pgn(), again.notes), (record.to_pgn(), vec![]));
        for between in [" ", "\n", ", "] {
            let list = game.turns().join(between);
            assert_eq!(read(&list).unwrap().record.game().turns(), game.turns(), "{list}");
        }
    }
}

#[test]
fn titles_marks_and_variations_stand_apart_from_the_turns() {
    let record = read("Club night\n1.a1-b1,b1-b2?! (1. x! (1,2)) NE 0-1").unwrap().record;
    assert_eq!((record.tag("Title"), winner(&record)), (Some("Club night"), Some(2)));
    assert!(record.to_pgn().ends_with("\n1. a1-b1,b1-b2?! (1. x! (1,2)) 1... NE 0-1\n\n"), "{}", record.to_pgn());
}

#[test]
fn a_mistyped_turn_is_an_error() {
    let error = read("a1-b1 a1-b9 pass").unwrap_err().to_string();
    assert!(error.starts_with("line 1, turn 2: illegal turn \"a1-b9\""), "{error}");
}
