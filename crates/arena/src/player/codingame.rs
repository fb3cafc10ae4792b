//! An outside bot that speaks CodinGame's protocol. Each game has a process of its own.

use super::entrant::Program;
use super::process::Process;
use super::{Answer, Fault, Player, Request};

pub(super) struct Bot {
    program: Program,
    process: Option<Process>,
}

impl Bot {
    pub fn new(program: Program) -> Bot {
        Bot { program, process: None }
    }
}

impl Player for Bot {
    fn new_game(&mut self, _seed: u64) {
        self.process = None;
    }

    fn turn(&mut self, request: &Request) -> Result<Answer, Fault> {
        let turns = request.game.turns();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                let mut process = Process::start(&self.program.command, request.stop)?;
                process.ask(if turns.is_empty() { "0" } else { "1" });
                process
            }
        };
        let their_turn = turns.last().map_or("-", String::as_str);
        process.ask(format!("{}\n{their_turn}", their_turn.len()));
        let line = process.hear("turn", request.patience)?;
        // What follows the turn is a message for the spectators.
        let turn = line.split_whitespace().next().unwrap_or_default().to_owned();
        let time = process.time_taken();
        self.process = Some(process);
        Ok(Answer { turn, time, nodes: None })
    }
}
