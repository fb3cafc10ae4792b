//! What a line from a player says.

use quadrille_games::{Game, quote};

use super::Protocol;
use super::botzone::{Move, Reply, Saved};

/// The meaning of one line that a program writes on its turn.
#[derive(Debug, Default)]
pub struct Output {
    /// In our notation, for the rules to judge.
    pub turn: Option<String>,
    /// How many nodes it has searched so far.
    pub nodes: Option<u64>,
    pub(crate) saved: Option<Saved>,
}

impl Protocol {
    /// Reads a line from a player of a game that [`Protocol::check`] accepts.
    ///
    /// Outside UGI and UCI every line must hold a turn; the error says why it does not.
    pub fn read_output(self, game: &Game, line: &str) -> Result<Output, String> {
        let (dialect, mut words, mut output) = (self.dialect(game), line.split_whitespace(), Output::default());
        match (self, words.next().unwrap_or_default()) {
            (Protocol::Ugi | Protocol::Uci, "bestmove") => {
                output.turn = Some(self.read_turn(game, words.next().unwrap_or_default()));
            }
            (Protocol::Ugi | Protocol::Uci, "info") => {
                let count = words.take_while(|word| *word != "string").skip_while(|word| *word != "nodes").nth(1);
                output.nodes = count.and_then(|count| count.parse().ok());
            }
            (Protocol::Ugi | Protocol::Uci, _) => {}
            // What follows the turn is a message for the spectators.
            (Protocol::Codingame, turn) => output.turn = Some(self.read_turn(game, turn)),
            (Protocol::Botzone, _) => output.turn = Some(Move::of_line(line, dialect)?.to_turn(dialect)?),
            (Protocol::BotzoneJson, _) => {
                let reply: Reply =
                    serde_json::from_str(line).map_err(|error| format!("{} is no reply: {error}", quote(line)))?;
                output.turn = Some(Move::of_json(&reply.response, dialect)?.to_turn(dialect)?);
                output.saved = Some(reply.saved);
            }
        }
        Ok(output)
    }
}
