//! The explorer's counts, against a plain count that knows no keys, and the shipped books.

use std::collections::BTreeMap;

use quadrille_games::{KINDS, Seat, Shape};
use quadrille_study::explore::{Count, Filter, Gatherer, Index, Score, Spellings, book, lines};

use crate::*;

fn index_of<'record>(records: impl IntoIterator<Item = &'record Record>) -> Index {
    let mut gatherer = Gatherer::default();
    records.into_iter().for_each(|record| gatherer.add(record));
    gatherer.finish()
}

/// What is on the paper, and who is to play at which score.
fn look(game: &Game, mirrored: bool) -> Vec<String> {
    let scene = game.scene();
    let place = |[x, y]: [f32; 2]| format!("{}/{y}", if mirrored { scene.width as f32 - x } else { x });
    let mut things = Vec::from_iter(scene.shapes.iter().filter_map(|shape| match *shape {
        Shape::Stroke { from, to, .. } => Some(place(from).min(place(to)) + " " + &place(from).max(place(to))),
        Shape::Piece { at, seat, .. } => Some(format!("{seat} on {}", place(at))),
        Shape::Shade { at, .. } | Shape::Ball { at } => Some(place(at)),
        _ => None,
    }));
    things.sort();
    things.push(format!("{:?}", game.status()));
    things
}

#[test]
fn the_index_agrees_with_looking_at_every_position_of_every_game() {
    let (mut random, mut mirrored_hits) = (fastrand::Rng::with_seed(1), 0);
    for spec in ["soccer:size=4x4", "soccer:size=4x4,goals=2", "amazons:board=o1o/3/x1x", "amazons:size=4x4,players=3"]
    {
        let start = game_after(spec, "");
        let records = Vec::from_iter((0..60).map(|_| {
            let mut game = start.clone();
            play_randomly(&mut game, random.usize(..16), &mut random);
            Record::new(&game)
        }));
        let positions =
            |record: &Record| Vec::from_iter((0..record.game().turns().len()).map(|ply| record.game().rewound(ply)));
        let seen = Vec::from_iter(records.iter().flat_map(|record| {
            let turns = positions(record).into_iter().zip(record.game().turns());
            turns.map(|(position, turn)| (look(&position, false), turn, record.ending()))
        }));
        let index = index_of(&records);
        for asked in records.iter().take(20).flat_map(positions) {
            let (own, image) = (look(&asked, false), look(&asked, true));
            let name = |turn: String| if own == image { asked.mirror_turn(&turn).unwrap().min(turn) } else { turn };
            let mut expected: BTreeMap<String, (u64, Vec<u64>, u64)> = BTreeMap::new();
            for (look, turn, ending) in seen.iter().filter(|(look, ..)| [&own, &image].contains(&look)) {
                mirrored_hits += usize::from(*look != own);
                let turn = if *look == own { turn.to_string() } else { asked.mirror_turn(turn).unwrap() };
                let (games, wins, draws) = expected.entry(name(turn)).or_insert((0, vec![0; asked.seats()], 0));
                *games += 1;
                match ending.map(|ending| ending.winner) {
                    Some(Some(seat)) => wins[seat.index()] += 1,
                    Some(None) => *draws += 1,
                    None => {}
                }
            }
            let found = index.lines(&asked, Spellings::Apart);
            assert!(found.is_sorted_by(|one, other| one.games >= other.games) && found.len() == expected.len());
            let found = found.into_iter().map(|line| (name(line.turn), (line.games, line.wins, line.draws)));
            assert_eq!(BTreeMap::from_iter(found), expected, "{asked:?}");
        }
    }
    assert!(mirrored_hits > 100);
}

#[test]
fn a_loop_walked_either_way_is_one_turn_or_two_and_an_illegal_turn_is_none() {
    let game = game_after("soccer:line=4/6-4/7,line=5/6-5/7", "");
    let count =
        |(turn, games): (&str, u32)| Count { turn: turn.into(), mirrored: false, score: Score::default(), games };
    let counts = [("0254", 1), ("1644", 2), ("4", 0), ("0", 7), ("9", 7)].map(count);
    let found = |spellings| Vec::from_iter(lines(&game, &counts, spellings).into_iter().map(|it| (it.turn, it.games)));
    assert_eq!(found(Spellings::Apart), [("1644".to_owned(), 2), ("0254".to_owned(), 1)]);
    assert_eq!(found(Spellings::Together), [("1644".to_owned(), 3)]);
}

#[test]
fn guessed_turns_do_not_count_and_a_game_that_was_called_off_is_no_draw() {
    let records = [
        record("[GuessedTurns \"1\"]\n1 1 1-0"),
        record("[Reason \"called-off\"]\n0 1 1/2-1/2"),
        record("0 1 1/2-1/2"),
    ];
    let index = index_of(&records);
    let found = |after| {
        let lines = index.lines(&game_after("soccer", after), Spellings::Apart);
        Vec::from_iter(
            lines.into_iter().map(|line| format!("{} {} {:?} {}", line.turn, line.games, line.wins, line.draws)),
        )
    };
    assert_eq!([found(""), found("7")], [["0 2 [0, 0] 1"], ["7 1 [1, 0] 0"]]);
}

#[test]
fn a_filter_goes_by_whole_names_seats_and_the_average_rating() {
    let unrated = Record::new(&game_after("soccer", "0")).with_names(["Łoś", "Ola"]).with_tag("WhiteElo", "1700");
    let rated = unrated.clone().with_tag("BlackElo", "1901");
    let by = |name: &str, seat| Filter { player: Some(name.into()), seat, ..Filter::default() }.admits(&rated);
    assert!(by(" ŁOŚ", None) && by("ola", Some(Seat::SECOND)) && !by("Ola", Some(Seat::FIRST)) && !by("Ol", None));
    let within = |min_rating, max_rating| Filter { min_rating, max_rating, ..Filter::default() };
    let filters =
        [within(None, None), within(Some(1800), Some(1800)), within(Some(1801), None), within(None, Some(1799))];
    assert_eq!(filters.each_ref().map(|filter| filter.admits(&rated)), [true, true, false, false]);
    assert_eq!(filters.each_ref().map(|filter| filter.admits(&unrated)), [true, false, false, false]);
}

#[test]
fn a_book_holds_whole_games_with_their_true_winners() {
    for line in KINDS.iter().flat_map(|kind| kind.book().lines()) {
        let [spec, sign, turns] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let game = game_after(spec, turns);
        assert!(game.status().over && game.spec() == spec, "{line}");
        assert_eq!(Score::decided(game.status().winner).sign().to_string(), sign, "{line}");
    }
    for spec in ["soccer", "amazons"] {
        let mut game = game_after(spec, "");
        let first = book::visits(&game).remove(0);
        for turn in &first.turns[..book::OPENING_TURNS] {
            assert!(book::visits(&game).iter().any(|visit| visit.turns == first.turns), "{game:?}");
            game.play(&game.mirror_turn(turn).unwrap()).unwrap();
        }
        assert!(book::covers(&game) && book::visits(&game).is_empty());
    }
    assert!(!book::covers(&game_after("soccer:size=4x4", "")));
}
