//! Seeded events, judged from the lists of games alone.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::history::History;
use super::swiss::Swiss;
use super::{Pair, has_more, pair};
use crate::room::rounds::{Board, PlayerId, Round, System, half_points};

#[derive(Clone)]
struct Tournament {
    system: System,
    seed: u64,
    random: Rng,
    joined: usize,
    present: Vec<PlayerId>,
    rounds: Vec<Round>,
}

impl Tournament {
    fn new(system: System, count: usize, seed: u64) -> Tournament {
        let present = Vec::from_iter(1..=count);
        Tournament { system, seed, random: Rng::with_seed(seed), joined: count, present, rounds: Vec::new() }
    }

    fn join(&mut self) -> PlayerId {
        self.joined += 1;
        self.present.push(self.joined);
        self.joined
    }

    fn lose_one(&mut self) -> PlayerId {
        self.present.remove(self.random.usize(..self.present.len()))
    }

    fn next_games(&self) -> Vec<Pair> {
        pair(self.system, &self.present, &self.rounds, self.seed)
    }

    fn record(&mut self, games: &[Pair]) {
        let seated = BTreeSet::from_iter(games.as_flattened());
        assert!(!games.is_empty() && seated.len() == 2 * games.len(), "{games:?}");
        assert!(seated.iter().all(|player| self.present.contains(player)));
        let byes = self.present.iter().copied().filter(|player| !seated.contains(player)).collect();
        let board = |&players: &Pair| {
            let winner = self.random.choice(players).filter(|_| self.random.u8(..10) > 0);
            Board { players, over: true, winner, ..Board::default() }
        };
        let games = games.iter().map(board).collect();
        self.rounds.push(Round { over: true, byes, games, joined: self.joined });
    }

    fn play(&mut self, rounds: usize) {
        (0..rounds).for_each(|_| self.record(&self.next_games()));
    }

    fn play_out(&mut self) {
        while has_more(self.system, &self.present, &self.rounds) {
            self.play(1);
        }
    }

    fn games(&self) -> impl Iterator<Item = Pair> {
        self.rounds.iter().flat_map(|round| &round.games).map(|board| board.players)
    }

    fn meetings(&self, [one, other]: Pair) -> usize {
        self.games().filter(|game| game.contains(&one) && game.contains(&other)).count()
    }

    fn all_met(&self, players: &[PlayerId], times: usize) -> bool {
        players.iter().all(|&one| players.iter().all(|&other| one >= other || self.meetings([one, other]) == times))
    }

    /// 1 for each game started, and -1 for each other game.
    fn seats(&self, player: PlayerId) -> Vec<i32> {
        self.games().filter(|game| game.contains(&player)).map(|game| if game[0] == player { 1 } else { -1 }).collect()
    }

    fn byes(&self, player: PlayerId) -> usize {
        self.rounds.iter().filter(|round| round.byes.contains(&player)).count()
    }

    fn points(&self, player: PlayerId) -> u32 {
        half_points(self.system, &self.rounds, player)
    }

    /// How many of the two would break a rule of seats, in this order.
    fn seat_faults(&self, game: Pair) -> usize {
        let breaks = |&(player, side): &(PlayerId, i32)| {
            let seats = self.seats(player);
            (seats.iter().sum::<i32>() + side) * side > 2 || seats.ends_with(&[side, side])
        };
        game.into_iter().zip([1, -1]).filter(breaks).count()
    }

    /// What is wrong with these games as the next round, the gravest first.
    fn faults(&self, games: &[Pair]) -> Faults {
        let resting = self.present.iter().copied().find(|player| !games.as_flattened().contains(player));
        let gap = |&[one, other]: &Pair| self.points(one).abs_diff(self.points(other)).pow(2);
        Faults {
            bye: resting.map(|player| (self.byes(player), self.seats(player).is_empty())),
            any_repeat: games.iter().any(|&game| self.meetings(game) > 0),
            seats: games.iter().map(|&game| self.seat_faults(game)).sum(),
            repeats: games.iter().map(|&game| self.meetings(game)).sum(),
            bye_points: resting.map(|player| self.points(player)),
            gaps: games.iter().map(gap).sum(),
        }
    }

    /// Every way to pair these players, each game in its better order.
    fn every_round(&self, players: &[PlayerId]) -> Vec<Vec<Pair>> {
        let Some((&one, others)) = players.split_first() else { return vec![Vec::new()] };
        let mut rounds = if players.len() % 2 == 1 { self.every_round(others) } else { Vec::new() };
        for &other in others {
            let game = std::cmp::min_by_key([one, other], [other, one], |&game| self.seat_faults(game));
            let rest = Vec::from_iter(others.iter().copied().filter(|&player| player != other));
            rounds.extend(self.every_round(&rest).into_iter().map(|games| [games, vec![game]].concat()));
        }
        rounds
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Faults {
    /// How many its player has had, and whether they have yet to play.
    bye: Option<(usize, bool)>,
    any_repeat: bool,
    seats: usize,
    repeats: usize,
    bye_points: Option<u32>,
    gaps: u32,
}

#[test]
fn swiss_keeps_every_basic_rule_in_fields_of_any_size() {
    for count in (2..=18).chain([29, 30, 63, 64]) {
        for seed in 0..if count <= 8 { 40 } else { 1 + 60 / count as u64 } {
            let mut event = Tournament::new(System::Swiss, count, seed);
            // Up to seven can go on until all have met.
            for round in 0..if count <= 7 { (count - 1) | 1 } else { (count - 3).min(9) } {
                let (games, case) = (event.next_games(), format!("{count} players, seed {seed}, round {round}"));
                let faults = event.faults(&games);
                assert_eq!((games.len(), faults.repeats, faults.seats), (count / 2, 0, 0), "{case}");
                assert_eq!(faults.bye.map_or(0, |(byes, _)| byes), 0, "{case}");
                for &[first, second] in &games {
                    let claim =
                        |player| (event.seats(player).iter().sum::<i32>(), event.seats(player).pop().unwrap_or(0));
                    assert!(claim(first) <= claim(second) || event.seat_faults([second, first]) > 0, "{case}");
                }
                event.record(&games);
            }
        }
    }
}

#[test]
fn swiss_agrees_with_brute_force_while_players_come_and_go() {
    for seed in 0..100 {
        let mut event = Tournament::new(System::Swiss, 2 + seed as usize % 6, seed);
        for round in 0..7 {
            let least = event.every_round(&event.present).iter().map(|games| event.faults(games)).min().unwrap();
            let points = Vec::from_iter(event.present.iter().map(|&player| event.points(player)));
            let matched = Swiss::new(&History::of(&event.present, &event.rounds), &points).best();
            let matched = Vec::from_iter(matched.iter().map(|game| game.map(|place| event.present[place])));
            assert_eq!(event.faults(&matched), least, "seed {seed}, round {round}");

            // Looking ahead may cost something in scores, and never a rule.
            let games = event.next_games();
            let faults = Faults { bye_points: least.bye_points, gaps: least.gaps, ..event.faults(&games) };
            assert_eq!(faults, least, "seed {seed}, round {round}");
            event.record(&games);
            match event.random.u8(..6) {
                0 if event.present.len() < 8 => drop(event.join()),
                1 if event.present.len() > 2 => drop(event.lose_one()),
                _ => {}
            }
        }
    }
}

#[test]
fn a_swiss_latecomer_plays_before_any_bye() {
    for seed in 0..60 {
        let mut event = Tournament::new(System::Swiss, 2 + 2 * (seed as usize % 6), seed);
        event.play(1 + seed as usize % 4);
        let late = event.join();
        assert!(event.next_games().as_flattened().contains(&late), "seed {seed}");
    }
}

#[test]
fn a_swiss_begins_by_lot() {
    let first_rounds = Vec::from_iter((0..200).map(|seed| Tournament::new(System::Swiss, 5, seed).next_games()));
    assert_eq!(BTreeSet::from_iter(first_rounds.iter().flatten()).len(), 5 * 4, "any two can meet, in either order");
    for player in 1..=5 {
        let byes = first_rounds.iter().filter(|games| !games.as_flattened().contains(&player)).count();
        assert!((20..=60).contains(&byes), "player {player} has {byes} byes in 200");
    }
}

#[test]
fn a_swiss_of_two_goes_on_with_the_starts_swapped() {
    let mut event = Tournament::new(System::Swiss, 2, 1);
    event.play(6);
    assert!(event.seats(1).windows(2).all(|seats| seats[0] != seats[1]));
}

#[test]
fn round_robins_are_as_short_and_as_fair_as_can_be() {
    for (system, cycles) in [(System::RoundRobin, 1), (System::DoubleRoundRobin, 2)] {
        for count in (2..=12).chain([30]) {
            let mut event = Tournament::new(system, count, 1);
            event.play_out();
            assert_eq!(event.rounds.len(), cycles * ((count - 1) | 1));
            assert_eq!(BTreeSet::from_iter(event.games()).len(), cycles * count * (count - 1) / 2);
            let lean = |&player: &PlayerId| event.seats(player).iter().sum::<i32>().unsigned_abs() as usize;
            assert!(event.present.iter().all(|player| lean(player) <= cycles % 2));
        }
    }
}

#[test]
fn a_latecomer_adds_no_round_of_one_game_to_a_round_robin() {
    for (system, cycles, largest) in [(System::RoundRobin, 1, 12), (System::DoubleRoundRobin, 2, 7)] {
        for count in 4..=largest {
            let length = cycles * ((count - 1) | 1);
            for (before, seed) in (1..=length).flat_map(|before| [(before, 0), (before, 1)]) {
                let (mut event, case) = (Tournament::new(system, count, seed), format!("{count} after {before}"));
                event.play(before);
                let late = event.join();
                event.play_out();
                let since = &event.rounds[before..];
                assert!(since.iter().all(|round| round.games.len() >= 2), "{case}");
                assert!(since.first().is_none_or(|next| !next.byes.contains(&late)), "{case}");
                assert!(event.all_met(&event.present[..count], cycles), "{case}");
                assert!(event.all_met(&event.present, cycles) || before > 1, "{case}");
                assert!(event.rounds.len() <= length + 1 || before < length - 1, "{case}");
                assert!(event.games().all(|game| event.games().filter(|other| *other == game).count() == 1), "{case}");
            }
        }
    }
}

#[test]
fn a_round_robin_survives_latecomers_leavers_and_absences() {
    for seed in 0..40 {
        let mut event = Tournament::new(System::RoundRobin, 5 + seed as usize % 8, seed);
        let absent = event.lose_one();
        event.play(1);
        let late = event.join();
        event.play(1);
        event.lose_one();
        event.present.push(absent);
        event.play_out();
        let regulars = Vec::from_iter(event.present.iter().copied().filter(|&player| player != late));
        assert!(event.all_met(&regulars, 1) && event.games().all(|game| event.meetings(game) == 1), "seed {seed}");
        assert!(event.rounds.len() <= event.present.len() + 2, "seed {seed}: {} rounds", event.rounds.len());
    }
}
