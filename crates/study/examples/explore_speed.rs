//! Measures the explorer: `cargo run --release -p quadrille-study --example explore_speed SPEC GAMES FILE`.
//!
//! It writes that many random games to a new FILE as PGN, imports them as `quadrille explore --positions` does, and asks
//! for every position of some of them. The start, which all games reach, is the slowest answer.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::time::Instant;

use fastrand::Rng;
use quadrille_games::Game;
use quadrille_study::explore::{Gatherer, Spellings};
use quadrille_study::{ReadOptions, Record, read};

const GAMES_ASKED: usize = 20;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, spec, count, path] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a spec, a number of games and a new file".into());
    };
    let (start, count, mut rng) = (quadrille_games::start(spec)?, count.parse::<usize>()?, Rng::with_seed(1));
    let (mut file, mut asked, mut turns) = (BufWriter::new(File::create_new(path)?), Vec::new(), 0);
    for _ in 0..count {
        let record = random_record(&start, &mut rng);
        file.write_all(record.to_pgn().as_bytes())?;
        turns += record.game().turns().len();
        asked.extend((asked.len() < GAMES_ASKED).then(|| record.game().clone()));
    }
    file.flush()?;
    println!("{count} games of {spec}, {turns} turns, {} MB", fs::metadata(path)?.len() / 1_000_000);

    let (began, mut gatherer) = (Instant::now(), Gatherer::default());
    for reading in read(File::open(path)?, &ReadOptions::default()) {
        gatherer.add(&reading?.record);
    }
    let index = gatherer.finish();
    println!("import: {:.2?}", began.elapsed());

    let positions = asked.iter().flat_map(|game| (0..game.turns().len()).map(|plies| game.rewound(plies)));
    let mut times = Vec::from_iter(positions.map(|position| {
        let began = Instant::now();
        assert!(!index.lines(&position, Spellings::Apart).is_empty());
        began.elapsed()
    }));
    times.sort();
    let (median, slowest) = (times.get(times.len() / 2).ok_or("there is no turn")?, times[times.len() - 1]);
    println!("{} answers: median {median:.2?}, slowest {slowest:.2?}", times.len());
    // Only Linux says so.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("peak memory: {}", peak.map_or("unknown", str::trim));
    Ok(())
}

/// A turn that would end the game is drawn again a few times, which makes games as long as people's, or longer.
fn random_record(start: &Game, rng: &mut Rng) -> Record {
    let mut game = start.clone();
    while !game.status().over {
        let mut draw = || game.random_turn(|count| rng.u32(..count as u32) as usize).expect("the game goes on");
        let goes_on = |turn: &String| {
            let mut after = game.continuation();
            after.play(turn).is_ok() && !after.status().over
        };
        let turn = std::iter::repeat_with(&mut draw).take(2).find(goes_on).unwrap_or_else(draw);
        game.play(&turn).expect("a random turn is legal");
    }
    let record = Record::new(&game).with_names([(); 2].map(|()| format!("p{}", rng.u32(..5_000))));
    ["WhiteElo", "BlackElo"].iter().fold(record, |record, tag| record.with_tag(tag, rng.u16(1200..2400).to_string()))
}
