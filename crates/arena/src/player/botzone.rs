//! An outside bot that speaks Botzone's protocol. It is started for each turn unless it asks to keep running.

use std::time::Duration;

use quadrille_games::quote;

use super::entrant::Program;
use super::process::Process;
use super::{Answer, Fault, FaultKind, Player, Request};
use crate::Protocol;
use crate::protocol::botzone::{History, KEEP_RUNNING, Move, Reply};

/// How long after its answer a bot may ask to keep running.
const AFTERTHOUGHT: Duration = Duration::from_millis(500);

pub(super) struct Bot {
    program: Program,
    /// A process that asked to keep running.
    process: Option<Process>,
    data: Option<serde_json::Value>,
}

impl Bot {
    pub fn new(program: Program) -> Bot {
        Bot { program, process: None, data: None }
    }

    fn is_json(&self) -> bool {
        self.program.protocol == Protocol::BotzoneJson
    }

    fn whole_game(&mut self, turns: &[String]) -> String {
        let history = History { data: self.data.take(), ..History::of(turns) };
        if self.is_json() {
            return serde_json::to_string(&history).expect("a history is plain data");
        }
        history.moves().fold(history.requests.len().to_string(), |text, played| format!("{text}\n{played}"))
    }

    fn latest_turn(&self, turns: &[String]) -> String {
        let played = turns.last().map_or(Move::NONE, |turn| Move::from_turn(turn));
        if self.is_json() { serde_json::to_string(&played).expect("a move is plain data") } else { played.to_string() }
    }

    /// Starts the bot and hears its first line.
    ///
    /// A bot that keeps running needs its input left open, and one that reads to the end needs it
    /// closed. Until a bot has shown its kind, a silence is therefore met by closing its input.
    fn first_line(&mut self, request: &Request) -> Result<(Process, String), Fault> {
        let mut process = Process::start(&self.program.command, request.stop)?;
        process.ask(self.whole_game(request.game.turns()));
        let keeps_running = self.program.keeps_running.get().copied();
        if keeps_running != Some(false) {
            match process.hear("turn", request.patience) {
                Err(fault) if fault.reason == FaultKind::Time && keeps_running.is_none() => {}
                heard => return Ok((process, heard?)),
            }
        }
        process.close_input();
        let line = process.hear("turn", request.patience)?;
        Ok((process, line))
    }

    fn read_answer(&mut self, line: &str) -> Result<String, String> {
        if !self.is_json() {
            return line.parse::<Move>()?.to_turn();
        }
        let reply: Reply =
            serde_json::from_str(line).map_err(|error| format!("{} is no reply: {error}", quote(line)))?;
        self.data = reply.data;
        reply.response.to_turn()
    }
}

impl Player for Bot {
    fn new_game(&mut self, _seed: u64) {
        (self.process, self.data) = (None, None);
    }

    fn turn(&mut self, request: &Request) -> Result<Answer, Fault> {
        let (mut process, line) = match self.process.take() {
            Some(mut process) => {
                process.ask(self.latest_turn(request.game.turns()));
                let line = process.hear("turn", request.patience)?;
                (process, line)
            }
            None => self.first_line(request)?,
        };
        let time = process.time_taken();
        let turn = self.read_answer(&line).map_err(Fault::illegal)?;

        let mut lines = std::iter::repeat_with(|| process.hear("end of its answer", time + AFTERTHOUGHT));
        let ending = lines.find(|line| !line.as_ref().is_ok_and(|line| line != KEEP_RUNNING));
        match ending {
            Some(Err(fault)) if fault.reason == FaultKind::Flood => return Err(fault),
            Some(Ok(_)) => {
                let _ = self.program.keeps_running.set(true);
                self.process = process.is_listening().then_some(process);
            }
            _ => _ = self.program.keeps_running.set(false),
        }
        Ok(Answer { turn, time, nodes: None })
    }
}
