//! Seeded fuzzing of every parser. `QUADRILLE_FUZZ_ROUNDS` makes it longer.

use crate::round_trips::assert_round_trips;
use crate::*;

const PIECES: [&str; 36] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ";",
    "\\",
    "\"",
    "\n",
    "\n\n",
    " ",
    "0",
    "7",
    "1.",
    "1-0",
    "*",
    "/",
    "-",
    "@",
    ",",
    ":",
    "$3",
    "é",
    "–",
    "\u{feff}",
    "（",
    "１",
    "(;",
    ";B[",
    "AB[aa:cc]",
    "SZ[2]",
    "[Game \"",
    "#[AM]",
    "out:2",
    "99999999999999999999",
];

fn mutate(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let at = random.usize(..=bytes.len());
    let end = (at + random.usize(..12)).min(bytes.len());
    let other = SAMPLES[random.usize(..SAMPLES.len())].1;
    let from = random.usize(..other.len());
    match random.usize(..8) {
        0 => bytes.truncate(at),
        1 | 2 => drop(bytes.drain(at..end)),
        3 => bytes.insert(at, random.u8(..)),
        4 => drop(bytes.splice(at..end, other[from..].iter().copied().take(random.usize(..60)))),
        _ => drop(bytes.splice(at..at, PIECES[random.usize(..PIECES.len())].bytes())),
    }
}

/// Reading ends, never panics, blames a line that exists, speaks every language, and whatever it accepts can be
/// saved and read again.
fn examine(bytes: &[u8]) {
    let games: Vec<_> = quadrille_study::read(bytes, &ReadOptions::default()).take(bytes.len() + 2).collect();
    assert!((1..=bytes.len() + 1).contains(&games.len()));
    for game in games {
        match game {
            Ok(reading) => {
                assert_round_trips(&reading.record);
                reading.notes.iter().for_each(assert_translated);
            }
            Err(error) => {
                assert!((1..=bytes.len() + 1).contains(&error.line) && error.reason.to_string() != error.reason.key);
                assert_translated(&error.reason);
            }
        }
    }
}

#[test]
fn no_damaged_sample_does_harm() {
    let rounds = std::env::var("QUADRILLE_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let typed: [&[u8]; 6] = [
        b"Title\n1.d1-d7(g7); g10g8,g8f8 {x} (1... a7b7c7)",
        b"025310522",
        b"Pitch 6x8\nNo;Ala;Time\n1;\"3\";0:12\n2;4;7\n3;6 nice (2s);1\n4;4. 1-0",
        b"[12.03.2024, 18:00] Ala: NW\n> Ola, [18:01]\nSW :) at 5\n<Ala> E-NE",
        b"2\n-1 -1 -1 -1 -1 -1\n2 0 2 1 5 4\n2 7 3 6 4 6\n[{\"0\":{\"response\":\"2 0 2 1 5 4\"}}]",
        b"See <http://a.b/#/analysis?game=soccer&after=0+2>, or http://a.b/g/x",
    ];
    for _ in 0..rounds {
        for sample in SAMPLES.iter().map(|sample| sample.1).chain(typed) {
            let mut bytes = sample.to_vec();
            (0..random.usize(1..5)).for_each(|_| mutate(&mut bytes, &mut random));
            assert!(std::panic::catch_unwind(|| examine(&bytes)).is_ok(), "b\"{}\"", bytes.escape_ascii());
        }
    }
}
