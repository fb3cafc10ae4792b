//! From a path to a call. Paths under `api/` are the server's; those under `local/` are the offline host's own.

use std::time::Duration;

use quadrille_api::game::Work;
use quadrille_api::positions::{self, AdviceRequest, COUNT_TIME, MistakesRequest, OutcomeRequest, PonderRequest};
use quadrille_api::print::{self, File};
use quadrille_api::study::{self, ReviewRequest, STUDY_TIME};
use quadrille_api::{ApiResult, Refusal, drawing, require};
use quadrille_games::{Computer, Limits};

use crate::game;
use crate::json::{json, parse};
use crate::news::tell;

/// What full strength takes for a turn or a hint.
const ENGINE_TIME: Duration = Duration::from_secs(1);
/// Phones close a tab that takes much more.
const MEMORY_MB: usize = 96;

pub fn answer(path: &str, body: &str, computer: &mut Computer, seed: u64) -> ApiResult<File> {
    require(body.len() <= study::LARGEST_RECORDS, Refusal::BodyTooLarge { most: study::LARGEST_RECORDS })?;
    let path: Vec<&str> = path.split('/').collect();
    if cfg!(feature = "rules-only") { in_the_page(&path, body) } else { in_the_worker(&path, body, computer, seed) }
}

pub fn in_the_page(path: &[&str], body: &str) -> ApiResult<File> {
    match path {
        ["api", "catalogue"] => json(positions::catalogue()?),
        ["api", "position"] => json(positions::position(parse(body)?)?),
        ["api", "gestures"] => json(quadrille_api::gestures::gestures(parse(body)?)?),
        ["local", "game", action] => game::answer(action, parse(body)?),
        _ => Err(Refusal::NoSuchRoute.into()),
    }
}

pub fn in_the_worker(path: &[&str], body: &str, computer: &mut Computer, seed: u64) -> ApiResult<File> {
    let limits = |time| {
        let mut limits = Limits::for_time(time);
        (limits.memory_mb, limits.seed) = (MEMORY_MB, seed);
        limits
    };
    match path {
        ["api", "advice"] => {
            let AdviceRequest { played, thinking } = parse(body)?;
            let (game, search) = (played.replay()?, thinking.checked(ENGINE_TIME)?);
            json(search.run(&game, computer, limits(search.time))?)
        }
        ["api", "outcome"] => {
            let request: OutcomeRequest = parse(body)?;
            let game = request.played.replay()?;
            json(positions::foresee(&game, request.may_prove(), computer, limits(COUNT_TIME)))
        }
        ["api", "mistakes"] => json(parse::<MistakesRequest>(body)?.checked()?.run(computer, limits(STUDY_TIME))),
        ["local", "ponder"] => json(parse::<PonderRequest>(body)?.checked()?.run(computer, limits(ENGINE_TIME), tell)),
        ["api", "coach"] => json(positions::coach(parse(body)?)?),
        ["api", "drawing"] => json(drawing::explain(&parse(body)?)?),
        ["api", "library", "read"] => json(quadrille_api::library::read_piece(parse(body)?)?),
        ["api", "library", "pgn"] => json(quadrille_api::library::write_pgn(parse(body)?)?),
        ["api", "records", "read"] => json(study::read_records(parse(body)?)?),
        ["api", "records", "write"] => json(study::write_record(parse(body)?)?),
        ["api", "explorer", "book"] => json(quadrille_api::explorer::in_book(parse(body)?)?),
        ["api", "explorer", "sum"] => json(quadrille_api::explorer::sum(parse(body)?)?),
        ["api", "review"] => json(parse::<ReviewRequest>(body)?.checked()?.run(computer, limits(STUDY_TIME), || true)),
        ["api", "lessons", language] => json(positions::lesson_words(language)),
        ["api", "puzzles"] => json(study::puzzles()),
        ["api", "puzzles", "judge"] => json(study::judge(parse(body)?, &Limits::for_time(STUDY_TIME))?),
        ["api", "puzzles", id] => json(study::puzzle(id)?),
        ["api", "sheet"] => print::sheet(parse(body)?),
        ["api", "sheet", "preview"] => json(print::sheet_preview(parse(body)?)?),
        ["api", "picture"] => print::picture(parse(body)?),
        ["local", "record"] => game::record(parse(body)?),
        ["local", "work"] => {
            let work: Work = parse(body)?;
            let limits = limits(work.time(ENGINE_TIME));
            json(work.run(computer, limits)?)
        }
        _ => Err(Refusal::NoSuchRoute.into()),
    }
}
