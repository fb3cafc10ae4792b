//! What must hold of each parser, whatever it is fed. A function here panics where it does not.

#[path = "../../../crates/server/src/storage/postgres/settings.rs"]
mod settings;

use std::io;
use std::time::Duration;

use quadrille_api::Key;
use quadrille_api::game::{Command, Follow, Table};
use quadrille_arena::{BotLanguage, Clock, EngineSettings, Entrant, Protocol, Sprt};
use quadrille_games::{Level, Message, start};
use quadrille_study::link::Link;
use quadrille_study::{Format, ReadOptions};

const PROTOCOLS: [Protocol; 5] =
    [Protocol::Ugi, Protocol::Uci, Protocol::Codingame, Protocol::Botzone, Protocol::BotzoneJson];

fn assert_worded(error: impl Into<Message>) {
    let message = error.into();
    assert_ne!(message.text("pl"), message.key);
}

/// A spec, then a turn on each line. What is accepted is written so that it reads back the same.
pub fn position(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut lines = text.lines();
    let mut game = match start(lines.next().unwrap_or_default()) {
        Ok(game) => game,
        Err(error) => return assert_worded(error),
    };
    lines.filter_map(|turn| game.play(turn).err()).for_each(assert_worded);
    let again = game.rewound(game.turns().len());
    assert_eq!((again.spec(), again.turns(), again.scene()), (game.spec(), game.turns(), game.scene()));
    assert_eq!(game.step_graph().nodes.is_empty(), game.status().over);
}

/// Reading ends, blames a line that exists, and whatever it accepts can be saved and read again.
pub fn typed(input: &[u8]) {
    let options = ReadOptions::default();
    for (count, game) in quadrille_study::read(input, &options).enumerate() {
        assert!(count <= input.len());
        let record = match game {
            Ok(reading) => reading.record,
            Err(error) => {
                assert!((1..=input.len() + 1).contains(&error.line));
                assert_worded(error.reason);
                continue;
            }
        };
        for written in Format::all().filter_map(|format| record.write(format).ok()) {
            let again = quadrille_study::read(written.text.as_bytes(), &options).map(|game| game.map(|it| it.record));
            let again =
                again.collect::<Result<Vec<_>, _>>().unwrap_or_else(|error| panic!("{error}: {}", written.text));
            assert_eq!(serde_json::json!(again), serde_json::json!([record]), "{}", written.text);
        }
    }
}

/// [`typed`], held to PGN by its first tag.
pub fn pgn(input: &[u8]) {
    typed(&[b"[Event \"?\"]\n", input].concat());
}

/// [`typed`], held to SGF by its opening.
pub fn sgf(input: &[u8]) {
    typed(&[b"(;", input].concat());
}

/// [`typed`], from seeds of FEN, Botzone's logs and our JSON.
pub fn contest(input: &[u8]) {
    typed(input);
}

/// Segments of four bytes each. Every order that explains them is legal.
pub fn drawing(input: &[u8]) {
    let game = start("soccer:size=4x6,goals=2").expect("that is a spec");
    let place = |byte: u8| i32::from(byte % 16) - 1;
    let segments = input.as_chunks().0.iter().map(|&[a, b, c, d]| [(place(a), place(b)), (place(c), place(d))]);
    let explanation = quadrille_study::explain_drawing(&game, &Vec::from_iter(segments)).expect("soccer is drawn");
    for order in explanation.orders {
        order.turns.iter().fold(game.clone(), |game, turn| game.after(turn));
    }
}

/// A link as it is sent, or the call that follows one. A game that it starts can be sent on.
pub fn link(input: &[u8]) {
    let _ = Link::unpack(&String::from_utf8_lossy(input));
    let Ok(mut follow) = serde_json::from_slice::<Follow>(input) else { return };
    follow.trust = true;
    let Ok(created) = follow.created() else { return };
    let mut table = Table::begin("game", created, 0).expect("a first event begins a game");
    let Ok(decision) = table.decide(&Key::here(), 0, &Command::Follow(follow)) else { return };
    for event in decision.events {
        table.apply(event).expect("a decided event applies");
    }
    let _ = table.link();
}

/// What our engine hears, in the protocol that the first byte chooses.
pub fn commands(input: &[u8]) {
    let Some((&first, input)) = input.split_first() else { return };
    let text = String::from_utf8_lossy(input);
    // These are obeyed, however long they take.
    if ["perft", "threads", "hash"].iter().any(|word| text.to_lowercase().contains(word)) {
        return;
    }
    let protocol = PROTOCOLS[usize::from(first) % PROTOCOLS.len()];
    let stop = if matches!(protocol, Protocol::Ugi | Protocol::Uci) { "\nstop\n" } else { "\n" };
    let script: String = text.lines().flat_map(|line| [line, stop]).collect();
    let mut settings = EngineSettings::default();
    settings.time = Some(Duration::ZERO);
    (settings.limits.level, settings.limits.memory_mb) = (Level::new(1).expect("that is a level"), 1);
    let game = start(protocol.usual_game()).expect("a protocol has a game");
    quadrille_arena::serve(protocol, game, settings, script.as_bytes(), io::sink(), |_| {}).expect("a sink takes all");
}

/// How a player and a match are described, and what a player answers.
pub fn players(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let _ = (text.parse::<Entrant>(), text.parse::<Clock>(), text.parse::<Sprt>(), text.parse::<BotLanguage>());
    for protocol in PROTOCOLS {
        let mut game = start(protocol.usual_game()).expect("a protocol has a game");
        if let Some(turn) = protocol.read_output(&game, &text).ok().and_then(|output| output.turn) {
            let _ = game.play(&turn);
        }
    }
}

/// PostgreSQL's settings, people's names and puzzles' ids. Taking out the settings for TLS leaves none behind.
pub fn settings(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    if let Some((rest, _)) = settings::split(&text) {
        assert_eq!(settings::split(&rest).map(|(_, tls)| tls), Some(settings::Tls::default()));
    }
    if let Ok(Some(name)) = quadrille_api::names::name(Some(&text)) {
        assert_eq!(quadrille_api::names::name(Some(&name)).ok().flatten(), Some(name));
    }
    let _ = quadrille_api::study::puzzle(&text);
}

#[test]
fn every_seed_and_every_past_finding_passes() {
    let names = "position pgn sgf contest typed drawing link commands players settings".split(' ');
    let checks = [position, pgn, sgf, contest, typed, drawing, link, commands, players, settings];
    for (name, check) in names.zip(checks) {
        for seed in std::fs::read_dir(format!("{}/seeds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            check(&std::fs::read(seed.unwrap().path()).unwrap());
        }
    }
}
