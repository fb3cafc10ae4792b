//! The games, with their guides and lessons.

use quadrille_games::{KINDS, Language};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::guide::{Guide, Lesson};
use crate::{ApiError, ApiResult};

pub fn catalogue() -> ApiResult<Catalogue> {
    let read = |file| serde_json::from_str(file).map_err(ApiError::internal);
    let games = KINDS.iter().map(|kind| {
        let (about, lessons) = (read(kind.guide().about)?, read(kind.guide().lessons)?);
        let languages = Language::all().map(Language::code).collect();
        Ok(Kind { name: kind.name(), counts: kind.counts(), about, lessons, languages })
    });
    Ok(Catalogue { games: games.collect::<ApiResult<_>>()? })
}

#[derive(Serialize, ToSchema)]
pub struct Catalogue {
    games: Vec<Kind>,
}

#[derive(Serialize, ToSchema)]
struct Kind {
    name: &'static str,
    /// Whether its separated positions can be counted.
    counts: bool,
    #[schema(value_type = Guide)]
    about: Value,
    /// The first teaches the rules.
    #[schema(value_type = Vec<Lesson>)]
    lessons: Value,
    languages: Vec<&'static str>,
}
