//! The engine in UGI and UCI. It searches on a thread of its own, so that it keeps listening.

use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use quadrille_games::{Computer, Game, KINDS, Seat, Stop, quote};

use super::EngineSettings;
use super::go::{Go, info};
use super::options::Options;
use crate::protocol::lines::next_command;
use crate::{Protocol, candidate, number};

pub(super) fn serve(
    protocol: Protocol,
    game: Game,
    settings: EngineSettings,
    mut input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let output = Output(Mutex::new(output));
    thread::scope(|scope| {
        let mut session = Session {
            protocol,
            start: game.clone(),
            game,
            options: Options::new(&settings.limits),
            settings,
            computer: None,
            is_new_game: false,
            search: None,
            output: &output,
            scope,
        };
        let listened = session.listen(&mut input);
        if listened.is_err() {
            session.stop();
        }
        session.finish_search().and(listened)
    })
}

struct Output<W>(Mutex<W>);

impl<W: Write> Output<W> {
    fn say(&self, line: impl Display) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(output, "{line}")?;
        output.flush()
    }

    fn complain(&self, complaint: &str) -> io::Result<()> {
        self.say(format_args!("info string error: {complaint}"))
    }
}

struct Search<'scope> {
    thread: ScopedJoinHandle<'scope, io::Result<Computer>>,
    stop: Stop,
    infinite: bool,
}

struct Session<'scope, 'env, W> {
    protocol: Protocol,
    start: Game,
    game: Game,
    options: Options,
    settings: EngineSettings,
    /// What the last search left.
    computer: Option<Computer>,
    is_new_game: bool,
    search: Option<Search<'scope>>,
    output: &'env Output<W>,
    scope: &'scope Scope<'scope, 'env>,
}

impl<W: Write + Send> Session<'_, '_, W> {
    fn listen(&mut self, input: &mut impl BufRead) -> io::Result<()> {
        while let Some(line) = next_command(input)? {
            match line.as_ref().map(|line| Vec::from_iter(line.split_whitespace())).as_deref() {
                Ok(["quit", ..]) => {
                    self.stop();
                    break;
                }
                Ok(["go", "perft", depth @ ..]) => self.perft(&depth.join(" "))?,
                Ok(["go", words @ ..]) => self.go(words)?,
                Ok(words) => match self.obey(words) {
                    Ok(Some(answer)) => self.output.say(answer)?,
                    Ok(None) => {}
                    Err(complaint) => self.output.complain(&complaint)?,
                },
                Err(complaint) => self.output.complain(complaint)?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, words: &[&str]) -> super::Heard {
        match words {
            [greeting @ ("ugi" | "uci")] => return Ok(Some(self.introduction(greeting))),
            ["isready"] => return Ok(Some("readyok".to_owned())),
            ["query", question] => return Ok(Some(format!("response {}", self.response(question)?))),
            ["uginewgame" | "ucinewgame"] => (self.game, self.is_new_game) = (self.start.clone(), true),
            ["position", words @ ..] => self.game = self.position(words)?,
            ["setoption", "name", words @ ..] => {
                let (name, value) = split_at_word(words, "value");
                self.set_option(&name.join(" "), &value.join(" "))?;
            }
            ["stop" | "ponderhit"] => self.stop(),
            ["debug", "on" | "off"] => {}
            _ => return Err(format!("unknown command {}", quote(&words.join(" ")))),
        }
        Ok(None)
    }

    fn introduction(&self, greeting: &str) -> String {
        let mut lines = vec![
            format!("id name Quadrille {}", env!("CARGO_PKG_VERSION")),
            "id author the Quadrille project".to_owned(),
            format!("option name Game type string default {}", self.start.spec()),
        ];
        if self.protocol == Protocol::Uci {
            let variants = KINDS.iter().filter(|kind| self.protocol.first_dialect(&[**kind]).is_some());
            let variants: String = variants.map(|kind| format!(" var {}", kind.name())).collect();
            lines.push(format!("option name UCI_Variant type combo default {}{variants}", self.start.kind().name()));
        }
        lines.extend(self.options.describe());
        lines.push(format!("{greeting}ok"));
        lines.join("\n")
    }

    fn response(&self, question: &str) -> Result<String, String> {
        let status = self.game.status();
        let asked_seat = question.strip_suffix("turn").and_then(|name| name.strip_prefix('p')?.parse().ok());
        match (question, asked_seat.and_then(Seat::from_number), status.winner) {
            (_, Some(seat), _) => Ok((status.to_move == Some(seat)).to_string()),
            ("gameover", ..) => Ok(status.over.to_string()),
            ("result", _, Some(winner)) => Ok(format!("p{winner}win")),
            ("result", ..) => Ok(if status.over { "draw" } else { "none" }.to_owned()),
            _ => Err(format!("unknown query {}", quote(question))),
        }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let is_variant = name.eq_ignore_ascii_case("UCI_Variant");
        if !is_variant && !name.eq_ignore_ascii_case("Game") {
            return self.options.set(name, value);
        }
        if !is_variant || value != self.start.kind().name() {
            self.start = self.start_of(value)?;
            self.game = self.start.clone();
        }
        Ok(())
    }

    fn start_of(&self, spec: &str) -> Result<Game, String> {
        let game = quadrille_games::start(spec).map_err(|error| error.to_string())?;
        self.protocol.check(&game).map_err(|error| error.to_string())?;
        Ok(game)
    }

    fn position(&self, words: &[&str]) -> Result<Game, String> {
        let (start, turns) = split_at_word(words, "moves");
        let mut game = match start {
            ["startpos"] => self.start.clone(),
            ["fen", spec] if spec.contains(':') || !spec.contains('/') => self.start_of(spec)?,
            ["fen", fields @ ..] => {
                // A FEN does not name its game.
                let dialect = Protocol::Uci.first_dialect(&[&[self.start.kind()], KINDS].concat());
                self.start_of(&dialect.ok_or("no game has a FEN")?.read_position(fields)?)?
            }
            _ => return Err("position needs startpos, or fen and a game spec or FEN".to_owned()),
        };
        for (index, turn) in turns.iter().enumerate() {
            game.play(&self.protocol.read_turn(&game, turn)).map_err(|error| format!("move {}: {error}", index + 1))?;
        }
        Ok(game)
    }

    fn go(&mut self, words: &[&str]) -> io::Result<()> {
        self.finish_search()?;
        let (mut limits, overhead) = self.options.limits();
        let go = Go::parse(words, self.game.status().to_move.unwrap_or(Seat::FIRST), overhead);
        go.complaints.iter().try_for_each(|complaint| self.output.complain(complaint))?;
        let usual_time = self.settings.time.unwrap_or(Duration::from_secs(1));
        limits.time = go.time.or((go.nodes.is_none() && !go.infinite).then_some(usual_time));
        limits.nodes = go.nodes;
        let stop = limits.stop.clone();

        let is_new_game = std::mem::take(&mut self.is_new_game);
        let kept = self.computer.take().filter(|_| !is_new_game);
        let mut computer = kept.unwrap_or_else(|| candidate::computer(&self.settings.candidate));
        let (dialect, game, output) = (self.protocol.dialect(&self.game), self.game.clone(), self.output);
        let thread = self.scope.spawn(move || {
            let started = Instant::now();
            let report = |advice: &_| {
                if output.say(info(dialect, advice, started.elapsed())).is_err() {
                    limits.stop.raise();
                }
            };
            let advice = computer.think_aloud(&game, &limits, report).inspect(report);
            // UCI's usual "0000" can be a turn.
            let turn = advice.map_or("(none)".to_owned(), |advice| dialect.write_turn(&advice.turn));
            while go.infinite && !limits.stop.is_raised() {
                thread::park();
            }
            output.say(format_args!("bestmove {turn}")).map(|()| computer)
        });
        self.search = Some(Search { thread, stop, infinite: go.infinite });
        Ok(())
    }

    /// Counts under each turn in Stockfish's form, which tools that compare move generators read. As there, the count
    /// ends before the next command is read, so that `quit` may follow at once.
    fn perft(&mut self, depth: &str) -> io::Result<()> {
        self.finish_search()?;
        let depth = match number("perft", depth, 1..=255) {
            Ok(depth) => depth as u32,
            Err(complaint) => return self.output.complain(&complaint),
        };
        let (dialect, mut total, mut said) = (self.protocol.dialect(&self.game), 0, Ok(()));
        self.game.for_each_turn(|turn| {
            let mut after = self.game.clone();
            after.play(turn).expect("a listed turn is legal");
            let count = after.perft(depth - 1);
            total += count;
            said = self.output.say(format_args!("{}: {count}", dialect.write_turn(turn)));
            if said.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        said.and_then(|()| self.output.say(format_args!("\nNodes searched: {total}\n")))
    }

    fn stop(&self) {
        if let Some(search) = &self.search {
            search.stop.raise();
            search.thread.thread().unpark();
        }
    }

    /// Lets a search with a limit run to it, and stops one without.
    fn finish_search(&mut self) -> io::Result<()> {
        if self.search.as_ref().is_some_and(|search| search.infinite) {
            self.stop();
        }
        if let Some(search) = self.search.take() {
            self.computer = Some(search.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(())
    }
}

/// The words before and after `divider`, which may be missing.
fn split_at_word<'words>(words: &'words [&str], divider: &str) -> (&'words [&'words str], &'words [&'words str]) {
    match words.iter().position(|word| *word == divider) {
        Some(index) => (&words[..index], &words[index + 1..]),
        None => (words, &[]),
    }
}
