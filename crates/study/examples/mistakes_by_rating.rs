//! Reviews rated games, and counts mistakes by the rating of whoever made them.
//!
//! `cargo run --release -p quadrille-study --example mistakes_by_rating -- NODES FILE…`

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;

use quadrille_games::Limits;
use quadrille_study::review::{Verdict, review};
use quadrille_study::{ReadOptions, read};

const BAND: u32 = 200;

#[derive(Default)]
struct Band {
    games: u32,
    turns: f64,
    mistakes: f64,
    lost: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut limits =
        Limits::for_nodes(arguments.next().ok_or("give the evaluations for each position, and files")?.parse()?);
    limits.memory_mb = 16;
    let mut bands = BTreeMap::<u32, Band>::new();
    for path in arguments {
        for reading in read(File::open(path)?, &ReadOptions::default()) {
            let record = reading?.record;
            let turns = review(record.game(), &limits).turns;
            for (seat, tag) in ["WhiteElo", "BlackElo"].into_iter().enumerate() {
                let Some(rating) = record.tag(tag).and_then(|rating| rating.parse::<u32>().ok()) else { continue };
                let band = bands.entry(rating / BAND * BAND).or_default();
                band.games += 1;
                // In a lost position there is nothing to throw away, which would flatter the weak.
                for turn in turns.iter().filter(|turn| turn.seat.index() == seat && turn.best_probability >= 0.2) {
                    band.turns += 1.0;
                    band.mistakes += f64::from(turn.verdict >= Verdict::Mistake);
                    band.lost += f64::from(turn.best_probability - turn.win_probability);
                }
            }
        }
    }
    println!("rating  games  turns  mistakes per 100 turns  points lost per turn");
    for (rating, Band { games, turns, mistakes, lost }) in bands {
        let (rate, lost) = (mistakes / turns, 100.0 * lost / turns);
        let margin = 1.96 * (rate * (1.0 - rate) / turns).sqrt();
        println!("{rating:>5}+ {games:>6} {turns:>6} {:>17.1} ± {:.1} {lost:>21.1}", 100.0 * rate, 100.0 * margin);
    }
    Ok(())
}
