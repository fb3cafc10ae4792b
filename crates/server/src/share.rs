//! Studies that anybody with their short link can read. Each is its maker's, and goes with them.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use quadrille_api::names;
use quadrille_api::study::{WriteRequest, write_record};
use quadrille_study::JsonRecord;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::app::App;
use crate::error::{ApiError, ApiResult, Code, Refusal, require};
use crate::http::{Body, Path, Routes, routes_of};
use crate::limits::Client;
use crate::lobby::expect_unbarred;
use crate::person::Person;
use crate::secrets::new_id;
use crate::storage::{statement, wall_ms};

const LARGEST_STUDY: usize = 256 << 10;
const MOST_STUDIES: usize = 200;
/// Of all of one person's studies together.
const MOST_BYTES: usize = 4 << 20;
const LONGEST_NAME: usize = 64;

quadrille_api::refusals! {
    enum ShareRefusal {
        Name { most: usize } = "field-study-name" as BadValue,
        Full { most: usize, megabytes: usize } = "person-studies" as PersonFull,
    }
}

pub(crate) fn routes() -> Routes {
    routes_of!(shared_study, my_studies, share_study, withdraw_study)
}

#[derive(Serialize, ToSchema)]
pub(crate) struct SharedStudy {
    /// Its page is `/s/ID`, and the one for other sites to frame is `/embed/ID`.
    id: String,
    title: Option<String>,
    changed_ms: i64,
    #[schema(value_type = JsonRecord)]
    record: Box<RawValue>,
}

type Row = (String, Option<String>, i64, String);

impl SharedStudy {
    fn of((id, title, changed_ms, record): Row) -> ApiResult<SharedStudy> {
        Ok(SharedStudy { id, title, changed_ms, record: RawValue::from_string(record).map_err(ApiError::internal)? })
    }
}

/// A shared study
#[utoipa::path(get, path = "/api/studies/{id}", tag = "study", params(("id" = String, Path)),
    responses((status = 200, description = "The study. It does not say who shared it", body = SharedStudy)))]
async fn shared_study(State(app): State<App>, Path(id): Path<String>) -> ApiResult<Json<SharedStudy>> {
    let sql = "SELECT id, title, changed_ms, record FROM studies
        WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM barred WHERE barred.person = studies.person)";
    let row = app.storage.row(statement!(sql, id)).await?;
    SharedStudy::of(row.ok_or(Code::NotFound)?).map(Json)
}

#[derive(Serialize, Deserialize, ToSchema)]
struct ListedStudy {
    id: String,
    /// What you stored it under.
    name: String,
    title: Option<String>,
    changed_ms: i64,
}

#[derive(Serialize, ToSchema)]
struct MyStudies {
    studies: Vec<ListedStudy>,
}

/// The studies that you share, newest first
#[utoipa::path(get, path = "/api/me/studies", tag = "study", security(("token" = [])),
    responses((status = 200, description = "All of them", body = MyStudies)))]
async fn my_studies(State(app): State<App>, person: Person) -> ApiResult<Json<MyStudies>> {
    let sql = "SELECT id, name, title, changed_ms FROM studies WHERE person = $1 ORDER BY changed_ms DESC, id";
    Ok(Json(MyStudies { studies: app.storage.rows(statement!(sql, person.id)).await? }))
}

#[derive(Deserialize, ToSchema)]
struct Sharing {
    title: Option<String>,
    /// With its comments and variations.
    #[schema(value_type = JsonRecord)]
    record: Box<RawValue>,
}

/// Share a study, or replace the one that you share under this name, which keeps its link
#[utoipa::path(put, path = "/api/me/studies/{name}", tag = "study", params(("name" = String, Path)),
    security(("token" = [])), request_body = Sharing,
    responses((status = 200, description = "The study as it is listed", body = ListedStudy)))]
async fn share_study(
    State(app): State<App>,
    client: Client,
    person: Person,
    Path(name): Path<String>,
    Body(Sharing { title, record }): Body<Sharing, LARGEST_STUDY>,
) -> ApiResult<Json<ListedStudy>> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    require(is_plain && name.len() <= LONGEST_NAME, ShareRefusal::Name { most: LONGEST_NAME })?;
    let title = names::title(title.as_deref())?;
    app.new_games.charge(client)?;
    expect_unbarred(&app, &person.id).await?;
    let request = WriteRequest { record, format: "json".to_owned(), lang: String::new() };
    let record = app.compute(move || write_record(request)).await??.text;
    require(record.len() <= LARGEST_STUDY, Refusal::BodyTooLarge { most: LARGEST_STUDY })?;

    // Taking the person's row first makes two requests of theirs count one after the other.
    let take_turn = "UPDATE people SET revision = revision WHERE id = $1";
    let store = "INSERT INTO studies VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (person, name) DO UPDATE SET
        title = excluded.title, changed_ms = excluded.changed_ms, size = excluded.size, record = excluded.record
        WHERE studies.record <> excluded.record OR coalesce(studies.title, '') <> coalesce(excluded.title, '')";
    let fits = "UPDATE people SET revision = revision WHERE id = $1
        AND (SELECT count(*) <= $2 AND CAST(sum(size) AS BIGINT) <= $3 FROM studies WHERE person = $1)";
    let statements = vec![
        statement!(take_turn, person.id).required(),
        statement!(store, new_id(), person.id, name, title, wall_ms(), record.len(), record.trim_end()).erasing(),
        statement!(fits, person.id, MOST_STUDIES, MOST_BYTES).required(),
    ];
    let full = ShareRefusal::Full { most: MOST_STUDIES, megabytes: MOST_BYTES >> 20 };
    require(app.storage.attempt(statements).await?, full)?;
    let sql = "SELECT id, name, title, changed_ms FROM studies WHERE person = $1 AND name = $2";
    Ok(Json(app.storage.row(statement!(sql, person.id, name)).await?.ok_or(Code::NotFound)?))
}

/// Stop sharing a study. Its link then leads nowhere
#[utoipa::path(delete, path = "/api/me/studies/{name}", tag = "study", params(("name" = String, Path)),
    security(("token" = [])), responses((status = 204, description = "It is gone")))]
async fn withdraw_study(State(app): State<App>, person: Person, Path(name): Path<String>) -> ApiResult<StatusCode> {
    let delete = statement!("DELETE FROM studies WHERE person = $1 AND name = $2", person.id, name);
    app.storage.transact(vec![delete.erasing()]).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// For a person's export.
pub(crate) async fn all_of(app: &App, person: &str) -> ApiResult<Vec<SharedStudy>> {
    let sql = "SELECT id, title, changed_ms, record FROM studies WHERE person = $1 ORDER BY changed_ms, id";
    app.storage.rows(statement!(sql, person)).await?.into_iter().map(SharedStudy::of).collect()
}

/// Gives `heir` the studies of `other`, with their links. One whose name is taken is named by its id.
pub(crate) async fn hand_over(app: &App, heir: &str, other: &str) -> ApiResult<()> {
    let sql = "UPDATE studies SET person = $1,
        name = CASE WHEN name IN (SELECT name FROM studies WHERE person = $1) THEN id ELSE name END WHERE person = $2";
    Ok(app.storage.transact(vec![statement!(sql, heir, other)]).await?)
}
