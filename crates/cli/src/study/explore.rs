//! `explore`.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use clap::Args;
use quadrille_games::{Game, KINDS, Seat};
use quadrille_study::explore::{Filter, Gatherer, Index, Line, Spellings};
use serde_json::json;

use super::files::{MisreadBytes, ReadArgs, Tally, games_in, name_of};
use crate::arguments::play_after;
use crate::failure::{Failure, Outcome};
use crate::output;

#[derive(Args)]
#[command(
    mut_arg("game", |game| game.help(
        "The game to explore, and that of bare move lists [default: the standard one if the files have it, else \
         that of their first game]"
    )),
    after_help = "\
Games that reach the position in another order, or as its left-right mirror image, count too.

Examples:
  quadrille explore games.pgn
  quadrille explore games.pgn --player Ala --seat 2 --min-rating 1800"
)]
pub struct ExploreArgs {
    /// Record files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
    /// Turns to play first, separated by spaces
    #[arg(long, value_name = "TURNS", default_value = "", hide_default_value = true)]
    after: String,
    /// Read the games once, then answer for the turns on each line of this file, or of standard input for -
    #[arg(long, value_name = "FILE", conflicts_with = "after")]
    positions: Option<PathBuf>,
    /// Only the games of the player with this whole name, in either case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only those in which that player had this seat
    #[arg(long, value_name = "N", requires = "player", value_parser = seat)]
    seat: Option<Seat>,
    /// Only games whose players are all rated, on average at least so highly
    #[arg(long, value_name = "RATING")]
    min_rating: Option<u16>,
    /// The same, at most so highly
    #[arg(long, value_name = "RATING")]
    max_rating: Option<u16>,
    /// Count a record once if it comes again with the same turns, names, tags, comments and result
    #[arg(long)]
    unique: bool,
    /// Print one line of JSON for each turn, or with --positions for each position
    #[arg(long)]
    json: bool,
}

fn seat(text: &str) -> Result<Seat, String> {
    text.parse().ok().and_then(Seat::from_number).ok_or_else(|| format!("it must be from 1 to {}", Seat::MAX))
}

impl ExploreArgs {
    pub fn run(self) -> Outcome {
        let given = self.reading.game().map(quadrille_games::start).transpose()?;
        // A slip in the call is told before the files are read, which can take a while.
        given.clone().map(|start| play_after(start, &self.after)).transpose()?;
        let questions = self.positions.as_deref().map(|path| self.questions(path)).transpose()?;
        let mut tally = Tally::default();
        let (start, index) = self.import(given, &mut tally)?;
        match questions {
            Some(questions) => self.answer_each(&start, &index, questions)?,
            None => {
                let lines = index.lines(&play_after(start, &self.after)?, Spellings::Apart);
                match self.json {
                    true => lines.iter().try_for_each(output::say_json)?,
                    false => output::say(table(&lines))?,
                }
            }
        }
        tally.outcome("could not be read")
    }

    fn questions(&self, path: &Path) -> Outcome<Box<dyn BufRead>> {
        if path != "-" {
            let file = File::open(path).map_err(|error| Failure::input(format!("{}: {error}", name_of(path))))?;
            return Ok(Box::new(BufReader::new(file)));
        } else if self.files.iter().any(|file| file == "-") {
            return Err(Failure::usage("standard input cannot give both the games and the positions"));
        }
        Ok(Box::new(BufReader::new(io::stdin())))
    }

    /// Gives the start of the game to explore, too.
    fn import(&self, given: Option<Game>, tally: &mut Tally) -> Outcome<(Game, Index)> {
        let (options, filter) = (self.reading.options()?, self.filter()?);
        let preferred = given.clone().map_or_else(|| quadrille_games::start(KINDS[0].name()), Ok)?;
        let (mut gatherer, mut chosen) = (Gatherer::default(), given.clone());
        self.narrow(&mut gatherer, &preferred);
        let (hasher, mut seen, mut specs) = (RandomState::new(), HashSet::new(), HashSet::new());
        for reading in self.files.iter().flat_map(|path| games_in(path, &options, MisreadBytes::Note)) {
            tally.count(reading.is_ok());
            let Ok(reading) = reading.inspect_err(|error| output::warn(format_args!("error: {error}"))) else {
                continue;
            };
            let (record, game) = (&reading.record, reading.record.game());
            let is_new_variant = given.is_none() && specs.insert(game.spec());
            if is_new_variant && (chosen.is_none() || game.spec() == preferred.spec()) {
                self.narrow(&mut gatherer, chosen.insert(game.rewound(0)));
            }
            if filter.admits(record) && (!self.unique || seen.insert(hasher.hash_one(record.to_pgn()))) {
                gatherer.add(record);
            }
        }
        let start = chosen.unwrap_or(preferred);
        if specs.len() > 1 {
            let spec = start.spec();
            output::warn(format_args!(
                "note: the files hold several variants; this is {spec}, and --game names another"
            ));
        }
        Ok((start, gatherer.finish()))
    }

    /// One question needs only the games that reach its position.
    fn narrow(&self, gatherer: &mut Gatherer, start: &Game) {
        if self.positions.is_none() {
            gatherer.keep_only(&play_after(start.clone(), &self.after).unwrap_or_else(|_| start.clone()));
        }
    }

    fn filter(&self) -> Outcome<Filter> {
        let ExploreArgs { seat, min_rating, max_rating, .. } = *self;
        let filter = Filter { player: self.player.clone(), seat, min_rating, max_rating };
        match filter.ratings() {
            Some((least, most)) if least > most => Err(Failure::usage("--min-rating is above --max-rating")),
            _ => Ok(filter),
        }
    }

    fn answer_each(&self, start: &Game, index: &Index, questions: impl BufRead) -> Outcome {
        let mut all_legal = true;
        for (number, question) in (1..).zip(questions.lines()) {
            let (question, mut game) = (question?, start.clone());
            let played = question.split_whitespace().try_for_each(|turn| game.play(turn));
            all_legal &= played.is_ok();
            match (played.map(|()| index.lines(&game, Spellings::Apart)), self.json) {
                (Ok(lines), true) => output::say_json(&json!({ "after": game.turns(), "turns": lines }))?,
                (Ok(lines), false) if game.turns().is_empty() => {
                    output::say(format!("At the start\n{}\n", table(&lines)))?
                }
                (Ok(lines), false) => output::say(format!("After {}\n{}\n", game.turns().join(" "), table(&lines)))?,
                (Err(error), json) => {
                    output::warn(format_args!("error: line {number} of --positions: {error}"));
                    json.then(|| output::say_json(&json!({ "error": error.to_string() }))).transpose()?;
                }
            }
        }
        if all_legal { Ok(()) } else { Err(Failure::input("not every position could be reached")) }
    }
}

/// Results are shares of the games that have one.
fn table(lines: &[Line]) -> String {
    let Some(first) = lines.first() else { return "No game goes on from this position.".to_owned() };
    let all: u64 = lines.iter().map(|line| line.games).sum();
    let share = |part: u64, whole: u64| match whole {
        0 => "-".to_owned(),
        _ => format!("{:.0}%", 100.0 * part as f64 / whole as f64),
    };
    let seats = (1..=first.wins.len()).map(|seat| format!("seat {seat} won"));
    let heads = ["turn", "games", "played"].map(str::to_owned).into_iter().chain(seats);
    let mut rows = vec![Vec::from_iter(heads.chain(["drawn", "unfinished"].map(str::to_owned)))];
    rows.extend(lines.iter().map(|line| {
        let finished = line.wins.iter().sum::<u64>() + line.draws;
        let mut cells = vec![line.turn.clone(), line.games.to_string(), share(line.games, all)];
        cells.extend(line.wins.iter().chain([&line.draws]).map(|&part| share(part, finished)));
        cells.push((line.games - finished).to_string());
        cells
    }));
    let width = |column: usize| rows.iter().map(|cells| cells[column].len()).max().unwrap_or_default();
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let row = |cells: &Vec<String>| {
        let numbers = cells.iter().zip(&widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
        format!("{:1$}", cells[0], widths[0]) + &String::from_iter(numbers)
    };
    Vec::from_iter(rows.iter().map(row)).join("\n")
}
