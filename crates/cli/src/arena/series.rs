//! `quadrille match`

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use quadrille_arena::{Clock, Entrant, GameReport, Match, Sprt, Summary, leaving_no_strays};

use super::report;
use crate::arguments::{milliseconds, threads};
use crate::failure::{Failure, Outcome};
use crate::{help, output};

const MOST_GAMES_OF_A_TEST: usize = 24_000;

pub const PLAYERS: &str = "\
Players:
  random
  engine, engine:LEVEL, engine:time=MS,nodes=N,clock=MS+MS,threads=N,memory=MB,level=L,name=TEXT
  PROTOCOL:COMMAND, where PROTOCOL is ugi, uci, codingame, botzone or botzone-json
  PROTOCOL,time=MS,nodes=N,clock=MS+MS,threads=N,memory=MB,option.NAME=VALUE,name=TEXT:COMMAND

A player's own time, nodes or clock replace all three of the match's.
CodinGame and Botzone bots get their site's time; --margin 0 holds them to it exactly.
Botzone's depends on the language, which the command shows or botzone,language=python:COMMAND names.";

#[derive(Args)]
pub struct Arguments {
    #[arg(help = format!("A game spec, such as {}", help::sample_specs()))]
    game: String,
    /// One for each seat; ratings are the first one's
    #[arg(value_name = "PLAYER", required = true, num_args = 2..)]
    players: Vec<Entrant>,
    /// Games to play [default: about 100, or until --sprt is decided]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Time for each turn [default: 100, but levels 1 to 9 are not timed]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    time: Option<Duration>,
    /// Nodes for each turn
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Time for each game, and the increment after each turn
    #[arg(long, value_name = "MS[+MS]")]
    clock: Option<Clock>,
    /// How late an answer may be before it forfeits [default: 500]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    margin: Option<Duration>,
    /// How long a UGI or UCI program may take to get ready [default: 5000]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    start_time: Option<Duration>,
    /// Random turns that open each round of games; 0 for none [default: a few]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8))]
    opening_turns: Option<u8>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads)]
    parallel: usize,
    /// Stop once it is clear which of these is nearer the first player's lead
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Decides the openings and the built-in players' choices [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Add each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let series = self.series()?;
        let cannot_save = |error| Failure::input(format!("cannot write {:?}: {error}", self.pgn.as_ref().unwrap()));
        let open = |path| File::options().create(true).append(true).open(path);
        let mut pgn = self.pgn.as_ref().map(open).transpose().map_err(cannot_save)?;
        let stop = series.stop.clone();
        ctrlc::set_handler(move || stop.raise()).map_err(Failure::input)?;

        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}");
        let bar = ProgressBar::new(series.games as u64).with_style(style.expect("the template is valid"));
        bar.tick();
        let mut saved = Ok(());
        let on_game = |game: &GameReport, so_far: &Summary| {
            if let Some(file) = &mut pgn
                && let Err(error) = file.write_all(report::pgn(game, so_far).as_bytes())
            {
                saved = Err(error);
                series.stop.raise();
            }
            for forfeit in &game.forfeits {
                bar.suspend(|| output::warn(report::forfeit(forfeit, so_far)));
            }
            bar.set_message(report::standing(so_far));
            bar.inc(1);
            // A log gets no bar, but should still show how a long match is going.
            if bar.is_hidden() && so_far.games.is_multiple_of(20) && so_far.games < series.games {
                output::warn(format_args!("{} games: {}", so_far.games, report::standing(so_far)));
            }
        };
        let summary = leaving_no_strays(|| series.run(on_game));
        bar.finish_and_clear();

        let summary = summary.map_err(Failure::usage)?;
        if self.json { output::say_json(&summary) } else { output::say(report::table(&summary)) }?;
        saved.map_err(cannot_save)?;
        if series.stop.is_raised() {
            return Err(Failure::input(format!("interrupted after {} of {} games", summary.games, series.games)));
        }
        Ok(())
    }

    fn series(&self) -> Outcome<Match> {
        let game = quadrille_games::start(&self.game)?;
        let mut series = Match::new(game, self.players.clone()).map_err(Failure::usage)?;
        let games = self.games.map(|games| games as usize).or(self.sprt.map(|_| MOST_GAMES_OF_A_TEST));
        series.games = games.unwrap_or(series.games);
        (series.pace.time, series.pace.nodes, series.pace.clock) = (self.time, self.nodes, self.clock);
        series.margin = self.margin.unwrap_or(series.margin);
        series.start_time = self.start_time.unwrap_or(series.start_time);
        series.opening_turns = self.opening_turns.map(usize::from);
        series.parallel = self.parallel;
        series.sprt = self.sprt;
        // Short enough to retype, and for JavaScript to read exactly.
        series.seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let players = self.players.len();
        if !series.games.is_multiple_of(players) {
            output::warn(format_args!("warning: a fair series has a multiple of {players} games"));
        }
        Ok(series)
    }
}
