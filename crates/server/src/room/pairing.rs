//! Who plays whom next, and who starts. Players may have come and gone between any two rounds.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::standings::half_points;
use super::state::{PlayerId, Round};

/// How many pairs a Swiss search may try before its demands are lowered.
const SEARCH_STEPS: usize = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum System {
    #[default]
    RoundRobin,
    DoubleRoundRobin,
    Swiss,
}

type Pair = [PlayerId; 2];

#[derive(Default)]
struct History {
    /// How often the first of a pair has started against the second.
    starts: HashMap<Pair, usize>,
    /// Games started minus games not started, and 1 or -1 for the last game alone.
    lean: HashMap<PlayerId, (i32, i32)>,
}

impl History {
    fn of(rounds: &[Round]) -> History {
        let mut history = History::default();
        for board in rounds.iter().flat_map(|round| &round.games) {
            *history.starts.entry(board.players).or_default() += 1;
            for (player, side) in board.players.into_iter().zip([1, -1]) {
                let lean = history.lean.entry(player).or_default();
                *lean = (lean.0 + side, side);
            }
        }
        history
    }

    fn starts(&self, first: PlayerId, second: PlayerId) -> usize {
        self.starts.get(&[first, second]).copied().unwrap_or(0)
    }

    fn meetings(&self, one: PlayerId, other: PlayerId) -> usize {
        self.starts(one, other) + self.starts(other, one)
    }

    fn lean(&self, player: PlayerId) -> (i32, i32) {
        self.lean.get(&player).copied().unwrap_or_default()
    }

    fn fewest_meetings(&self, players: &[PlayerId]) -> Option<usize> {
        let pairs = players
            .iter()
            .flat_map(|one| players.iter().filter(move |other| one < other).map(move |other| (one, other)));
        pairs.map(|(&one, &other)| self.meetings(one, other)).min()
    }
}

pub(super) fn has_more(system: System, present: &[PlayerId], rounds: &[Round]) -> bool {
    let fewest = History::of(rounds).fewest_meetings(present);
    match system {
        System::RoundRobin => fewest == Some(0),
        System::DoubleRoundRobin => fewest.is_some_and(|fewest| fewest < 2),
        // The organiser decides when a Swiss is over.
        System::Swiss => fewest.is_some(),
    }
}

/// The next round's games, each with its starter first.
pub(super) fn pair(system: System, present: &[PlayerId], rounds: &[Round]) -> Vec<Pair> {
    let history = History::of(rounds);
    match system {
        System::RoundRobin | System::DoubleRoundRobin => round_robin(present, &history),
        System::Swiss => swiss(present, rounds, &history),
    }
}

/// The circle method. Those who have left keep their places, so that the others' schedule holds.
fn round_robin(present: &[PlayerId], history: &History) -> Vec<Pair> {
    let circle = Vec::from_iter(present.iter().chain(history.lean.keys()).copied().collect::<BTreeSet<_>>());
    let cycle = history.fewest_meetings(present).unwrap_or(0);
    let due = |&[one, other]: &[usize; 2]| {
        let here = |place: usize| circle.get(place).is_some_and(|player| present.contains(player));
        one < other && here(one) && here(other) && history.meetings(circle[one], circle[other]) == cycle
    };
    // In each round the places with one sum meet, and the place left over meets the hub.
    let hub = (circle.len() - 1) | 1;
    let round = |sum: usize| {
        let partners = (0..hub).map(|place| [place, (sum + hub - place) % hub]);
        partners.map(|[one, other]| [one, if one == other { hub } else { other }]).filter(due).collect::<Vec<_>>()
    };
    let mut pairs = (0..hub).map(round).min_by_key(|pairs| Reverse(pairs.len())).unwrap_or_default();
    for spare in (0..circle.len()).flat_map(|one| (0..circle.len()).map(move |other| [one, other])).filter(due) {
        if !pairs.as_flattened().iter().any(|place| spare.contains(place)) {
            pairs.push(spare);
        }
    }
    let seated = pairs.into_iter().map(|[one, other]| {
        // By the parity of their places everybody starts half of their games, and mostly in turn.
        let (first, second) =
            if (one + other) % 2 == 1 { (circle[one], circle[other]) } else { (circle[other], circle[one]) };
        if history.starts(first, second) > history.starts(second, first) { [second, first] } else { [first, second] }
    });
    seated.collect()
}

fn swiss(present: &[PlayerId], rounds: &[Round], history: &History) -> Vec<Pair> {
    let points: HashMap<_, _> =
        present.iter().map(|&player| (player, half_points(System::Swiss, rounds, player))).collect();
    let mut ranked = present.to_vec();
    ranked.sort_by_key(|player| Reverse(points[player]));
    if ranked.len() % 2 == 1 {
        let byes = |player: &&PlayerId| rounds.iter().filter(|round| round.byes.contains(player)).count();
        let resting = ranked.iter().rev().min_by_key(byes).copied();
        ranked.retain(|&player| Some(player) != resting);
    }
    // Equal points first, then those who are due opposite seats.
    let distance = |one, other| (points[&one].abs_diff(points[&other]), history.lean(one).0 * history.lean(other).0);
    let demands = (0..).flat_map(|most_meetings| [(most_meetings, true), (most_meetings, false)]);
    let mut attempts = demands.filter_map(|(most_meetings, fair_starts)| {
        let allowed = |one, other| {
            let too_lopsided = history.lean(one).0 * history.lean(other).0 >= 4;
            history.meetings(one, other) <= most_meetings && !(fair_starts && too_lopsided)
        };
        match_all(&ranked, &|one, other| allowed(one, other).then(|| distance(one, other)), &mut SEARCH_STEPS.clone())
    });
    let pairs = attempts.next().expect("in the end any two may meet");
    let claim = |player, against| (history.lean(player).0, history.starts(player, against), history.lean(player).1);
    let seat = |[one, other]: Pair| if claim(one, other) <= claim(other, one) { [one, other] } else { [other, one] };
    pairs.into_iter().rev().map(seat).collect()
}

/// Pairs everybody from the top down, each with the nearest that leaves the rest a way. Last pair first.
fn match_all(
    players: &[PlayerId],
    distance: &impl Fn(PlayerId, PlayerId) -> Option<(u32, i32)>,
    steps: &mut usize,
) -> Option<Vec<Pair>> {
    let Some((&top, rest)) = players.split_first() else { return Some(Vec::new()) };
    let mut candidates: Vec<_> = rest.iter().filter_map(|&other| Some((distance(top, other)?, other))).collect();
    candidates.sort();
    for (_, other) in candidates {
        *steps = steps.checked_sub(1)?;
        let rest: Vec<_> = rest.iter().copied().filter(|&player| player != other).collect();
        if let Some(mut pairs) = match_all(&rest, distance, steps) {
            pairs.push([top, other]);
            return Some(pairs);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::state::Board;
    use super::*;

    fn play_round(system: System, present: &[PlayerId], rounds: &mut Vec<Round>, random: &mut fastrand::Rng) {
        let pairs = pair(system, present, rounds);
        let seated: BTreeSet<_> = pairs.as_flattened().iter().collect();
        assert!(!pairs.is_empty() && seated.len() == 2 * pairs.len(), "{pairs:?}");
        assert!(seated.iter().all(|player| present.contains(player)));
        let byes = present.iter().copied().filter(|player| !seated.contains(player)).collect();
        let board = |&players: &Pair| Board { id: String::new(), players, over: true, winner: random.choice(players) };
        rounds.push(Round { over: true, byes, games: pairs.iter().map(board).collect() });
    }

    #[test]
    fn round_robins_are_as_short_and_as_fair_as_can_be() {
        for (system, cycles) in [(System::RoundRobin, 1), (System::DoubleRoundRobin, 2)] {
            for count in (2..=12).chain([30]) {
                let (present, mut rounds) = (Vec::from_iter(1..=count), Vec::new());
                while has_more(system, &present, &rounds) {
                    play_round(system, &present, &mut rounds, &mut fastrand::Rng::with_seed(1));
                }
                let history = History::of(&rounds);
                assert_eq!(rounds.len(), cycles * ((count - 1) | 1));
                assert_eq!(history.starts.len(), cycles * count * (count - 1) / 2);
                assert!(present.iter().all(|&player| history.lean(player).0.abs() <= (cycles % 2) as i32));
            }
        }
    }

    #[test]
    fn a_round_robin_survives_latecomers_and_leavers() {
        for seed in 0..40 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let (mut present, mut rounds) = (Vec::from_iter(1..=random.usize(4..12)), Vec::new());
            while has_more(System::RoundRobin, &present, &rounds) {
                play_round(System::RoundRobin, &present, &mut rounds, random);
                match rounds.len() {
                    1 => present.push(20),
                    2 => drop(present.remove(random.usize(..present.len()))),
                    _ => {}
                }
            }
            let history = History::of(&rounds);
            assert!(history.starts.keys().all(|&[one, other]| history.meetings(one, other) == 1));
            assert!(rounds.len() <= present.len() + 5, "{} rounds for {}", rounds.len(), present.len());
        }
    }

    #[test]
    fn swiss_pairs_equals_without_repeats_and_shares_starts_and_byes() {
        for seed in 0..40 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let (present, mut rounds) = (Vec::from_iter(1..=random.usize(16..=33)), Vec::new());
            for _ in 0..7 {
                play_round(System::Swiss, &present, &mut rounds, random);
            }
            let history = History::of(&rounds);
            assert!(history.starts.keys().all(|&[one, other]| history.meetings(one, other) == 1));
            assert!(present.iter().all(|&player| history.lean(player).0.abs() <= 2));
            let byes: BTreeSet<_> = rounds.iter().flat_map(|round| &round.byes).collect();
            assert_eq!(byes.len(), 7 * (present.len() % 2));
            let points = |player| half_points(System::Swiss, &rounds[..1], player);
            assert!(
                rounds[1].games.iter().filter(|game| points(game.players[0]) != points(game.players[1])).count() <= 1
            );
        }
    }

    #[test]
    fn a_small_swiss_goes_on_with_the_starts_swapped() {
        let mut rounds = Vec::new();
        for _ in 0..4 {
            play_round(System::Swiss, &[1, 2], &mut rounds, &mut fastrand::Rng::with_seed(1));
        }
        assert_eq!(Vec::from_iter(rounds.iter().map(|round| round.games[0].players[0])), [1, 2, 1, 2]);
    }
}
