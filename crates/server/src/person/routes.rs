//! The routes of a person and their keys.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use quadrille_api::names;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::asker::Person;
use super::erase::erase;
use super::keys::{self, KeyKind, ListedKey};
use super::merge::merge;
use super::places::{adopt, places_of};
use super::refusal::PersonRefusal;
use super::{export, games, progress};
use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::http::{Body, Path, Routes, routes_of};
use crate::limits::Client;
use crate::rating::{Rating, ratings_of};
use crate::secrets::Key;
use crate::storage::{Standing, statement};
use crate::streams::{room_stream, unless_gone};

const ROOMS_LISTED: usize = 50;

pub(crate) fn routes() -> Routes {
    routes_of!(create_person, sign_in, me, rename_me, delete_me, my_keys, new_key, revoke_key, adopt_place, my_rooms)
        .merge(routes_of!(merge_person))
        .merge(games::routes())
        .merge(progress::routes())
        .merge(export::routes())
}

#[derive(Deserialize, ToSchema)]
struct NewPerson {
    name: Option<String>,
    /// What to call this device in the list of keys.
    device: Option<String>,
    /// Marks them as a program, for good.
    bot: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct SignedIn {
    id: String,
    name: Option<String>,
    /// This device's own.
    token: String,
}

/// Become a person, who holds seats, rooms and progress
#[utoipa::path(post, path = "/api/people", tag = "people", request_body = Option<NewPerson>,
    responses((status = 201, description = "The new person", body = SignedIn)))]
async fn create_person(
    State(app): State<App>,
    client: Client,
    Body(request): Body<NewPerson>,
) -> ApiResult<(StatusCode, Json<SignedIn>)> {
    let (name, label) = (names::name(request.name.as_deref())?, names::name(request.device.as_deref())?);
    app.new_keys.charge(client)?;
    let (id, token) = keys::new_person(&app, name.as_deref(), request.bot == Some(true), label.as_deref()).await?;
    Ok((StatusCode::CREATED, Json(SignedIn { id, name, token })))
}

#[derive(Deserialize, ToSchema)]
struct SignIn {
    /// Of a link or a card.
    code: String,
    /// What to call this device in the list of keys.
    device: Option<String>,
    /// A token of your own making, `qp_` and 32 to 125 random characters, so that the request can be repeated.
    token: Option<String>,
}

/// Get a token for this device, by the code of a link or a card
#[utoipa::path(post, path = "/api/people/sign-in", tag = "people", request_body = SignIn,
    responses((status = 200, description = "The person", body = SignedIn)))]
async fn sign_in(State(app): State<App>, client: Client, Body(request): Body<SignIn>) -> ApiResult<Json<SignedIn>> {
    let label = names::name(request.device.as_deref())?;
    app.new_keys.charge(client)?;
    let token = keys::redeem(&app, &request.code, request.token, label.as_deref()).await?;
    let Person { id, name, .. } = Person::of(&app, &token).await?.ok_or(PersonRefusal::NoSuchCode)?;
    Ok(Json(SignedIn { id, name, token }))
}

#[derive(Serialize, ToSchema)]
struct Me {
    id: String,
    name: Option<String>,
    bot: bool,
    /// Whether a club has made you.
    pupil: bool,
    /// Whether others see you in the table of ratings and in profiles.
    listed: bool,
    /// By game. One that was never played for rating has no entry.
    ratings: BTreeMap<String, Rating>,
}

/// Who you are
#[utoipa::path(get, path = "/api/me", tag = "people", security(("token" = [])),
    responses((status = 200, description = "You", body = Me)))]
async fn me(State(app): State<App>, Person { id, name, bot, pupil, listed, .. }: Person) -> ApiResult<Json<Me>> {
    Ok(Json(Me { ratings: ratings_of(&app, &id).await?, id, name, bot, pupil, listed }))
}

#[derive(Deserialize, ToSchema)]
struct OwnChanges {
    /// For games still to come.
    name: Option<String>,
    listed: Option<bool>,
}

/// Change your name, or whether you are listed
#[utoipa::path(patch, path = "/api/me", tag = "people", security(("token" = [])), request_body = OwnChanges,
    responses((status = 200, description = "You", body = Me)))]
async fn rename_me(State(app): State<App>, mut person: Person, Body(request): Body<OwnChanges>) -> ApiResult<Json<Me>> {
    if let Some(name) = request.name {
        crate::lobby::expect_unbarred(&app, &person.id).await?;
        person.name = names::name(Some(&name))?;
        keys::rename(&app, &person.id, person.name.as_deref()).await?;
    }
    if let Some(listed) = request.listed {
        let list = statement!("UPDATE people SET listed = $2 WHERE id = $1", person.id, i64::from(listed));
        app.storage.transact(vec![list]).await?;
        person.listed = listed;
    }
    me(State(app), person).await
}

/// Delete yourself for good: your keys, progress and ratings, and your name in every game and room
#[utoipa::path(delete, path = "/api/me", tag = "people", security(("token" = [])),
    responses((status = 204, description = "You are gone")))]
async fn delete_me(State(app): State<App>, person: Person) -> ApiResult<StatusCode> {
    crate::club::expect_dispensable(&app, &person.id).await?;
    // It goes on if the asker stops waiting.
    tokio::spawn(async move { erase(&app, &person.id).await }).await.map_err(ApiError::internal)??;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct MyKeys {
    keys: Vec<ListedKey>,
    /// The id of the one that was sent.
    current: String,
}

/// Your devices, links and cards
#[utoipa::path(get, path = "/api/me/keys", tag = "people", security(("token" = [])),
    responses((status = 200, description = "Oldest first", body = MyKeys)))]
async fn my_keys(State(app): State<App>, person: Person) -> ApiResult<Json<MyKeys>> {
    Ok(Json(MyKeys { keys: keys::listed(&app, &person.id).await?, current: person.device }))
}

#[derive(Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum NewKey {
    Link,
    Card,
}

#[derive(Serialize, ToSchema)]
struct CreatedKey {
    id: String,
    /// For `POST /api/people/sign-in`. It is never shown again.
    code: String,
}

/// Make a link, which adds one device within ten minutes, or a card, which adds any until it is revoked
#[utoipa::path(post, path = "/api/me/keys", tag = "people", security(("token" = [])), request_body = NewKey,
    responses((status = 201, description = "The new key", body = CreatedKey)))]
async fn new_key(
    State(app): State<App>,
    client: Client,
    person: Person,
    Body(request): Body<NewKey>,
) -> ApiResult<(StatusCode, Json<CreatedKey>)> {
    app.new_keys.charge(client)?;
    let kind = if matches!(request, NewKey::Link) { KeyKind::Link } else { KeyKind::Card };
    let (id, code) = keys::new_code(&app, &person, kind).await?;
    Ok((StatusCode::CREATED, Json(CreatedKey { id, code })))
}

/// Revoke a device, a link or a card
#[utoipa::path(delete, path = "/api/me/keys/{id}", tag = "people", params(("id" = String, Path)),
    security(("token" = [])), responses((status = 204, description = "It no longer works")))]
async fn revoke_key(State(app): State<App>, person: Person, Path(id): Path<String>) -> ApiResult<StatusCode> {
    keys::revoke(&app, &person.id, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
struct Adoption {
    /// The id of a game or a room.
    id: String,
    /// A token that has a place there.
    token: String,
}

/// Make a place yours by its own token, with every game of its series or room
#[utoipa::path(post, path = "/api/me/places", tag = "people", security(("token" = [])), request_body = Adoption,
    responses((status = 204, description = "It is yours")))]
async fn adopt_place(State(app): State<App>, person: Person, Body(place): Body<Adoption>) -> ApiResult<StatusCode> {
    let stream = if place.id.contains('-') { room_stream(&place.id) } else { place.id };
    // The same answer whether or not a room's code is in use.
    unless_gone(adopt(&app, &person.id, &stream, &Key::of(&place.token)).await)?.ok_or(PersonRefusal::NoPlace)?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
struct OtherSelf {
    /// One of that person's.
    token: String,
}

/// Take over another person's games, rooms and results, and delete that person with their keys and progress
#[utoipa::path(post, path = "/api/me/merge", tag = "people", security(("token" = [])), request_body = OtherSelf,
    responses((status = 204, description = "They are yours")))]
async fn merge_person(State(app): State<App>, person: Person, Body(other): Body<OtherSelf>) -> ApiResult<StatusCode> {
    let other = Person::of(&app, &other.token).await?.ok_or(PersonRefusal::NoPerson)?;
    if other.id != person.id {
        merge(&app, &person.id, &other.id).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct MyRooms {
    /// Their ids.
    rooms: Vec<String>,
}

/// The 50 newest rooms that you organise or play in
#[utoipa::path(get, path = "/api/me/rooms", tag = "people", security(("token" = [])),
    responses((status = 200, description = "Newest first", body = MyRooms)))]
async fn my_rooms(State(app): State<App>, person: Person) -> ApiResult<Json<MyRooms>> {
    let mut rooms = Vec::new();
    for stream in places_of(&app, &person.id, Standing::Room, ROOMS_LISTED).await? {
        rooms.push(app.rooms.get(&stream).await?.state().setup.id.clone());
    }
    Ok(Json(MyRooms { rooms }))
}
