//! The `go` command of UGI and UCI, and the `info` lines that follow it.

use std::time::Duration;

use quadrille_games::{Advice, Dialect, Proof, Seat, quote};

use crate::{Clock, Protocol, milliseconds, number};

/// What a `go` asks for.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Go {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// The answer waits for `stop`.
    pub infinite: bool,
    /// What was not understood. The search goes ahead, since the other side waits for an answer.
    pub complaints: Vec<String>,
}

impl Go {
    pub fn parse(words: &[&str], mover: Seat, overhead: Duration) -> Go {
        let mut go = Go::default();
        let (mut left, mut increment, mut turns_to_go) = (None, Duration::ZERO, None);
        let mut words = words.iter().copied();
        while let Some(word) = words.next() {
            let mut value = || words.next().unwrap_or_default();
            let understood = match (word, clock_field(word)) {
                ("infinite" | "ponder", _) => {
                    go.infinite = true;
                    Ok(())
                }
                ("movetime", _) => milliseconds(word, value()).map(|time| go.time = Some(time)),
                ("nodes", _) => number(word, value(), 0..=u64::MAX).map(|nodes| go.nodes = Some(nodes)),
                ("depth", _) => number(word, value(), 0..=255).map(|depth| go.nodes = Some(500 << depth.min(20))),
                ("movestogo", _) => number(word, value(), 1..=9999).map(|turns| turns_to_go = Some(turns as u32)),
                (_, Some((seat, field))) => clock_time(word, value()).map(|time| match field {
                    _ if seat != mover => {}
                    "time" => left = Some(time),
                    _ => increment = time,
                }),
                _ => Err(format!("go has no {}", quote(word))),
            };
            go.complaints.extend(understood.err());
        }
        let share = left.map(|left| Clock { left, increment }.share(turns_to_go, overhead));
        go.time = go.time.into_iter().chain(share).min().filter(|_| !go.infinite);
        go
    }
}

/// The seat of a word such as `p1time` or `binc`, and its ending.
fn clock_field(word: &str) -> Option<(Seat, &'static str)> {
    let (name, field) = ["time", "inc"].into_iter().find_map(|field| Some((word.strip_suffix(field)?, field)))?;
    let index = |protocol: Protocol| protocol.clock_names().iter().position(|known| *known == name);
    Some((Seat::from_index(index(Protocol::Ugi).or(index(Protocol::Uci))?), field))
}

/// Referees with a margin let a clock run below zero.
fn clock_time(name: &str, text: &str) -> Result<Duration, String> {
    if text.parse().is_ok_and(|time: i64| time < 0) { Ok(Duration::ZERO) } else { milliseconds(name, text) }
}

/// One `info` line for each of the advice's lines.
pub(super) fn info(dialect: &dyn Dialect, advice: &Advice, elapsed: Duration) -> String {
    const PROVED: f32 = 10_000.0;
    let per_second = (advice.nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let lines = advice.lines.iter().enumerate().map(|(index, line)| {
        let chance = line.win_probability.clamp(1e-4, 1.0 - 1e-4);
        let score = match line.proved {
            Some(Proof::Win) => PROVED,
            Some(Proof::Loss) => -PROVED,
            Some(Proof::Draw) => 0.0,
            None => 400.0 * (chance / (1.0 - chance)).log10(),
        };
        let turns: Vec<String> = line.turns.iter().map(|turn| dialect.write_turn(turn)).collect();
        format!(
            "info depth {} multipv {} score cp {} nodes {} nps {per_second} time {} pv {}",
            turns.len(),
            index + 1,
            score.round() as i32,
            advice.nodes,
            elapsed.as_millis(),
            turns.join(" "),
        )
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(line: &str, mover: Seat) -> Go {
        Go::parse(&line.split(' ').collect::<Vec<_>>(), mover, Duration::ZERO)
    }

    #[test]
    fn the_movers_own_clock_sets_the_time() {
        for line in ["p1time 100000 p2time 1000 p1inc 5000 p2inc 0", "wtime 100000 btime 1000 winc 5000 binc 0"] {
            assert!(go(line, Seat::FIRST).time > Some(Duration::from_secs(5)));
            assert_eq!(go(line, Seat::SECOND).time, Some(Duration::from_millis(50)));
        }
    }

    #[test]
    fn a_large_increment_never_overdraws_the_clock() {
        assert!(go("p1time 100 p1inc 5000", Seat::FIRST).time.unwrap() < Duration::from_millis(100));
        assert!(go("p1time 100 movestogo 1", Seat::FIRST).time.unwrap() < Duration::from_millis(100));
        assert_eq!(go("p1time -7 p1inc 100", Seat::FIRST).time, Some(Duration::ZERO));
    }

    #[test]
    fn what_is_understood_still_holds() {
        let go = go("sideways movetime 30 nodes many", Seat::FIRST);
        assert_eq!((go.time, go.nodes, go.complaints.len()), (Some(Duration::from_millis(30)), None, 2));
    }
}
