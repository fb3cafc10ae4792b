//! Records, reviews and puzzles, through the crate's public interface.

mod botzone;
mod drawings;
mod explore;
mod fuzz;
mod links;
mod pieces;
mod puzzles;
mod reading;
mod real_games;
mod refusals;
mod reviews;
mod round_trips;
mod typed;
mod verbatim;

use quadrille_games::{Game, Language, Message};
use quadrille_study::{ReadError, ReadOptions, Reading, Record};
use quadrille_text::Argument;

/// One record of our own making in each format that we read.
const SAMPLES: [(&str, &[u8]); 9] = [
    ("kurnik", include_bytes!("samples/kurnik.txt")),
    ("bare", include_bytes!("samples/bare.txt")),
    ("ours", include_bytes!("samples/ours.pgn")),
    ("json", include_bytes!("samples/ours.json")),
    ("sgf", include_bytes!("samples/standard.sgf")),
    ("playstrategy", include_bytes!("samples/playstrategy.sgf")),
    ("littlegolem", include_bytes!("samples/littlegolem.sgf")),
    ("contest", include_bytes!("samples/contest.txt")),
    ("fen", include_bytes!("samples/position.fen")),
];

fn sample(name: &str) -> &'static [u8] {
    SAMPLES.iter().find(|sample| sample.0 == name).unwrap().1
}

fn read_all(input: impl AsRef<[u8]>) -> Vec<Result<Reading, ReadError>> {
    quadrille_study::read(input.as_ref(), &ReadOptions::default()).collect()
}

#[track_caller]
fn reading(input: impl AsRef<[u8]>) -> Reading {
    let mut all = read_all(&input);
    assert!(all.len() == 1 && all[0].is_ok(), "{:?} gave {all:?}", String::from_utf8_lossy(input.as_ref()));
    all.remove(0).unwrap()
}

#[track_caller]
fn record(input: impl AsRef<[u8]>) -> Record {
    reading(input).record
}

/// Every part of a message is translated, and what fills it is a quotation or a name, never a sentence.
#[track_caller]
fn assert_translated(message: &Message) {
    let english = message.to_string();
    let mut bare = message.clone();
    bare.args.retain(|_, argument| matches!(argument, Argument::Number(_)));
    for language in Language::all().skip(1) {
        assert_ne!(bare.text_in(language), bare.to_string(), "{english} in {}", language.code());
    }
    for argument in message.args.values() {
        match argument {
            Argument::Message(inner) => assert_translated(inner),
            Argument::Text(text) => {
                let is_sentence = text.replace(", ", ",").contains(' ') && text.contains(char::is_alphabetic);
                assert!(text.starts_with('"') || !is_sentence, "{text} in {english}");
            }
            Argument::Number(_) => {}
        }
    }
}

fn winner(record: &Record) -> Option<usize> {
    record.ending()?.winner.map(|seat| seat.number())
}

fn game_after(spec: &str, turns: &str) -> Game {
    let mut game = quadrille_games::start(spec).unwrap();
    turns.split_whitespace().for_each(|turn| game.play(turn).unwrap());
    game
}

fn play_randomly(game: &mut Game, plies: usize, random: &mut fastrand::Rng) {
    for _ in 0..plies {
        let Some(turn) = game.random_turn(|choices| random.usize(..choices)) else { return };
        game.play(&turn).unwrap();
    }
}
