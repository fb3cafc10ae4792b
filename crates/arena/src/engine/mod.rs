//! Quadrille's engine behind each protocol.

mod botzone;
mod codingame;
mod go;
mod options;
mod ugi;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::time::Duration;

use quadrille_games::{Computer, Game, Limits};

use crate::protocol::lines::next_command;
use crate::{BotLanguage, Candidate, Protocol, candidate};

/// How the engine plays until its input says otherwise.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EngineSettings {
    /// The time for a turn where the protocol gives none. By default, safely inside the site's limit.
    pub time: Option<Duration>,
    /// The language whose time limit Botzone applies.
    pub language: BotLanguage,
    /// Threads, memory, level and seed. Its time is not used.
    pub limits: Limits,
    /// Plays in the place of the game's own engine.
    pub candidate: Option<Arc<dyn Candidate>>,
}

/// Answers `input` until it ends, for a game that [`Protocol::check`] accepts.
///
/// A line that is not understood is reported and skipped: as `info string` in UGI and UCI, and to
/// `complain` in the protocols that have no place for it. Both Botzone forms are always understood.
pub fn serve(
    protocol: Protocol,
    game: Game,
    settings: EngineSettings,
    input: impl BufRead,
    output: impl Write + Send,
    complain: impl FnMut(&str),
) -> io::Result<()> {
    protocol.check(&game).map_err(io::Error::other)?;
    let thinker =
        |settings: EngineSettings| Thinker { protocol, computer: candidate::computer(&settings.candidate), settings };
    match protocol {
        Protocol::Ugi | Protocol::Uci => ugi::serve(protocol, game, settings, input, output),
        Protocol::Codingame => {
            let mut bot = codingame::Bot::new(game, thinker(settings));
            answer_lines(input, output, complain, |line| bot.hear(line))
        }
        Protocol::Botzone | Protocol::BotzoneJson => {
            let mut bot = botzone::Bot::new(game, thinker(settings));
            answer_lines(input, output, complain, |line| bot.hear(line))
        }
    }
}

/// What a line leads to: an answer, nothing yet, or a complaint.
type Heard = Result<Option<String>, String>;

fn answer_lines(
    mut input: impl BufRead,
    mut output: impl Write,
    mut complain: impl FnMut(&str),
    mut hear: impl FnMut(&str) -> Heard,
) -> io::Result<()> {
    while let Some(line) = next_command(&mut input)? {
        match line.and_then(|line| hear(&line)) {
            Ok(Some(answer)) => writeln!(output, "{answer}").and_then(|()| output.flush())?,
            Ok(None) => {}
            Err(complaint) => complain(&complaint),
        }
    }
    Ok(())
}

/// The engine of a protocol that has fixed time limits.
struct Thinker {
    protocol: Protocol,
    settings: EngineSettings,
    computer: Computer,
}

impl Thinker {
    /// Leaves the rest of a site's limit for starting up, pipes and a busy machine.
    const SHARE_OF_LIMIT: f64 = 0.7;

    fn time(&self, game: &Game) -> Option<Duration> {
        // The game says which turn is the first, since a bot may be started anew for any turn.
        let site_limit = self.protocol.site_limit(self.settings.language, game.turns().len() < game.seats());
        self.settings.time.or(site_limit.map(|limit| limit.mul_f64(Thinker::SHARE_OF_LIMIT)))
    }

    /// Chooses a turn and plays it.
    fn play(&mut self, game: &mut Game) -> Result<String, String> {
        let mut limits = self.settings.limits.clone();
        limits.time = self.time(game);
        let turn = self.computer.think(game, &limits).ok_or("the game is over")?.turn;
        game.play(&turn).map_err(|error| error.to_string())?;
        Ok(turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engine_takes_its_share_of_the_sites_limit_for_each_turn() {
        let times = |protocol: Protocol, language: &str| {
            let settings = EngineSettings { language: language.parse().unwrap(), ..EngineSettings::default() };
            let thinker = Thinker { protocol, settings, computer: Computer::default() };
            let mut game = quadrille_games::start(protocol.usual_game()).unwrap();
            [(); 3].map(|()| {
                let time = thinker.time(&game).unwrap();
                game.play(&game.random_turn(|_| 0).unwrap()).unwrap();
                time.as_millis()
            })
        };
        assert_eq!(times(Protocol::Botzone, "c++"), [1400, 1400, 700]);
        assert_eq!(times(Protocol::BotzoneJson, "python"), [8400, 8400, 4200]);
        assert_eq!(times(Protocol::Codingame, "c"), [700, 700, 140]);
    }
}
