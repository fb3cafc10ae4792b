//! Stored events, as they are and as a damaged file may have them.

use super::standings::standings;
use super::state::Room;
use super::view::RoomView;
use crate::streams::Folded;

/// One of each kind that format 3 added. These lines never change.
const STORED: &str = r#"{"type":"created","id":"ABCDEF-x","organiser":"o","title":null,"game":"amazons:paper,players=3","system":"arena","clock":null,"hints":true,"paper":true,"duration_ms":1000,"club":null}
{"type":"join","name":"Ala","key":"a","from":null}
{"type":"join","name":"Ola","key":"b","from":null}
{"type":"join","name":"Ula","key":"c","from":null}
{"type":"open","player":3,"open":true}
{"type":"claim","player":3,"key":"d"}
{"type":"duration","duration_ms":2000}
{"type":"arena","at_ms":1}
{"type":"pair","at_ms":1,"games":[["one",[1,2,3]]],"waiting":[]}
{"type":"places","game":"one","places":[2,1,3]}
{"type":"paper","paper":false}
{"type":"pair","at_ms":2,"games":[["two",[3,1]]],"waiting":[2]}
{"type":"results","games":[["two",[1,1]]]}
{"type":"pair","at_ms":3,"games":[["three",[2,3,1]]],"waiting":[]}
{"type":"medium","game":"three","paper":true}
{"type":"call-off","game":"three"}
{"type":"time-up"}
{"type":"round","games":[["four",[1,2]]],"byes":[3]}
{"type":"forget","player":1}
{"type":"finish"}"#;

fn folded(lines: &[&str]) -> Option<Room> {
    let mut events = lines.iter().map(|line| serde_json::from_str(line).ok());
    let mut room = Room::begin("room:ABCDEF", events.next()??, 0).ok()?;
    events.try_for_each(|event| room.apply(event?).ok()).map(|()| room)
}

#[test]
fn stored_events_keep_their_meaning() {
    let room = folded(&Vec::from_iter(STORED.lines())).unwrap();
    let table = Vec::from_iter(standings(&room).into_iter().map(|row| format!("{} {}", row.name, row.points)));
    assert_eq!(table.join(", "), "Ola 2, #1 2, Ula 1");
    assert_eq!(Vec::from_iter(room.game_ids()), ["two", "three", "four"]);
    assert!(room.finished && room.rounds[0].over && room.players[0].removed);
}

#[test]
fn damaged_events_are_refused_or_make_a_room_that_works() {
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..1_500 {
        let mut text = STORED.replace(
            "arena\",\"clock",
            random.choice(["arena\",\"clock", "swiss\",\"clock", "round-robin\",\"clock"]).unwrap(),
        );
        let digits = Vec::from_iter(text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at));
        let at = *random.choice(&digits).unwrap();
        text.replace_range(at..=at, random.choice(["0", "1", "2", "4", "1,2", "", "9223372036854775807"]).unwrap());
        let mut lines = Vec::from_iter(text.lines().take(random.usize(4..20)));
        if random.bool() {
            lines.remove(random.usize(1..lines.len()));
        }
        let Some(room) = folded(&lines) else { continue };
        accepted += 1;
        for events in [room.advance(500), room.start_round(room.rounds.len() + 1, 500).unwrap_or_default()] {
            assert!(room.with_new_games(events, None).is_ok(), "{lines:?}");
        }
        assert!(room.boards().all(|board| room.paper_game(board, 1).is_ok()));
        RoomView::of(room, &[]);
    }
    assert!((300..1_400).contains(&accepted), "{accepted}");
}
