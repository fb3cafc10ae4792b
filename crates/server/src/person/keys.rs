//! Making people, and their own keys, of which only hashes are stored.
//!
//! A *device* has a token, which acts. A *link* and a *card* have a code, which does nothing but get a device
//! its own token: a link once and for some minutes, a card until it is revoked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::asker::{Person, TOKEN_START};
use super::places::hold;
use super::refusal::PersonRefusal;
use crate::app::App;
use crate::error::{ApiResult, require};
use crate::secrets::{Key, chosen_or_new_token, key_of, new_id, new_long_code, new_token};
use crate::storage::{Statement, statement, wall_ms};

/// Past this, the device that has been idle longest is signed out.
const MOST_DEVICES: usize = 50;
const MOST_CARDS: usize = 10;
const LINK_LASTS_MS: i64 = 10 * 60_000;
/// How exactly a device's last use is known.
const USE_NOTED_MS: i64 = 3_600_000;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum KeyKind {
    Device,
    Link,
    Card,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(super) struct ListedKey {
    id: String,
    kind: KeyKind,
    /// What a device called itself.
    label: Option<String>,
    made_ms: i64,
    /// To within an hour.
    used_ms: i64,
}

fn insert(secret: &str, person: &str, id: &str, kind: KeyKind, label: Option<&str>, maker: Option<&str>) -> Statement {
    let sql =
        "INSERT INTO keys SELECT $1, id, $3, $4, $5, $6, $7, $8, $8 FROM people WHERE id = $2 ON CONFLICT DO NOTHING";
    statement!(sql, Key::of(secret), person, id, kind, label, new_token(), maker, wall_ms()).required()
}

fn making(id: &str, name: Option<&str>, pupil: bool, bot: bool) -> [Statement; 2] {
    let sql = "INSERT INTO people (id, name, made_ms, revision, pupil, listed, bot) VALUES ($1, $2, $3, 0, $4, $5, $6)";
    [statement!(sql, id, name, wall_ms(), i64::from(pupil), i64::from(!pupil), i64::from(bot)), hold(id, &key_of(id))]
}

fn adding_device(person: &str, token: &str, label: Option<&str>) -> [Statement; 2] {
    let make_room = "DELETE FROM keys WHERE person = $1 AND kind = 'device' AND hash NOT IN (
        SELECT hash FROM keys WHERE person = $1 AND kind = 'device' ORDER BY used_ms DESC LIMIT $2)";
    [statement!(make_room, person, MOST_DEVICES - 1), insert(token, person, &new_id(), KeyKind::Device, label, None)]
}

fn new_device_token() -> String {
    format!("{TOKEN_START}{}", new_token())
}

/// Makes a person with one device, and gives their id and its token.
pub(super) async fn new_person(
    app: &App,
    name: Option<&str>,
    bot: bool,
    label: Option<&str>,
) -> ApiResult<(String, String)> {
    let (id, token) = (new_id(), new_device_token());
    app.storage.transact([making(&id, name, false, bot), adding_device(&id, &token, label)].concat()).await?;
    Ok((id, token))
}

/// Makes pupils of these ids and names, who have no device yet: all or none.
pub(crate) async fn make_people(app: &App, people: &[(String, String)]) -> ApiResult<()> {
    Ok(app.storage.transact(people.iter().flat_map(|(id, name)| making(id, Some(name), true, false)).collect()).await?)
}

pub(crate) async fn rename(app: &App, person: &str, name: Option<&str>) -> ApiResult<()> {
    Ok(app.storage.transact(vec![statement!("UPDATE people SET name = $2 WHERE id = $1", person, name)]).await?)
}

/// Gives the token of a new device, for somebody who has shown in another way who they are.
pub(crate) async fn sign_in(app: &App, person: &str, label: Option<&str>) -> ApiResult<String> {
    let token = new_device_token();
    require(app.storage.attempt(adding_device(person, &token, label).into()).await?, PersonRefusal::NoSuchCode)?;
    Ok(token)
}

/// Signs a person out everywhere, and ends their links and cards.
pub(crate) async fn revoke_all(app: &App, person: &str) -> ApiResult<()> {
    Ok(app.storage.transact(vec![statement!("DELETE FROM keys WHERE person = $1", person)]).await?)
}

/// A device's link ends with it. A card does not, since it is for the day that the device is lost.
pub(super) async fn revoke(app: &App, person: &str, key: &str) -> ApiResult<()> {
    let delete = statement!("DELETE FROM keys WHERE person = $1 AND (id = $2 OR maker = $2)", person, key);
    Ok(app.storage.transact(vec![delete]).await?)
}

/// Oldest first, and without the links that have run out.
pub(super) async fn listed(app: &App, person: &str) -> ApiResult<Vec<ListedKey>> {
    let sql = "SELECT id, kind, label, made_ms, used_ms FROM keys
        WHERE person = $1 AND (kind <> 'link' OR made_ms > $2) ORDER BY made_ms, id";
    Ok(app.storage.rows(statement!(sql, person, wall_ms() - LINK_LASTS_MS)).await?)
}

pub(super) async fn note_use(app: &App, person: &Person) {
    if wall_ms() - person.used_ms > USE_NOTED_MS {
        let sql = "UPDATE keys SET used_ms = $3 WHERE person = $1 AND id = $2";
        // A full disk is no reason to refuse a reader.
        let _ = app.storage.transact(vec![statement!(sql, person.id, person.device, wall_ms())]).await;
    }
}

/// Gives the id and the code of a new link or card. A link takes the place of the device's last one.
pub(super) async fn new_code(app: &App, person: &Person, kind: KeyKind) -> ApiResult<(String, String)> {
    let (id, code) = (new_id(), new_long_code());
    let maker = (kind == KeyKind::Link).then_some(person.device.as_str());
    let cards = listed(app, &person.id).await?.iter().filter(|key| key.kind == KeyKind::Card).count();
    require(maker.is_some() || cards < MOST_CARDS, PersonRefusal::Cards { most: MOST_CARDS })?;
    let stale = "DELETE FROM keys WHERE person = $1 AND kind = 'link' AND (maker = $2 OR made_ms <= $3)";
    let statements = vec![
        statement!(stale, person.id, maker, wall_ms() - LINK_LASTS_MS),
        insert(&bare(&code), &person.id, &id, kind, None, maker),
    ];
    require(app.storage.attempt(statements).await?, PersonRefusal::NoPerson)?;
    Ok((id, code))
}

/// A code, however it was typed.
fn bare(code: &str) -> String {
    code.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase()
}

/// Gives a new device its token for the code of a link or card.
pub(super) async fn redeem(app: &App, code: &str, chosen: Option<String>, label: Option<&str>) -> ApiResult<String> {
    let token = chosen_or_new_token(Some(chosen.unwrap_or_else(new_device_token)))?;
    require(token.starts_with(TOKEN_START), PersonRefusal::Token { start: TOKEN_START })?;
    let (hash, now) = (Key::of(&bare(code)), wall_ms());
    let sql = "SELECT person, kind FROM keys WHERE hash = $1 AND (kind = 'card' OR kind = 'link' AND made_ms > $2)";
    if let Some((person, kind)) = app.storage.row::<(String, _)>(statement!(sql, hash, now - LINK_LASTS_MS)).await? {
        let using = match kind {
            KeyKind::Link => statement!("DELETE FROM keys WHERE hash = $1", hash),
            _ => statement!("UPDATE keys SET used_ms = $2 WHERE hash = $1", hash, now),
        };
        let statements = [using.required()].into_iter().chain(adding_device(&person, &token, label));
        app.storage.attempt(statements.collect()).await?;
    }
    // Whether it works now, or did already because the request is repeated, is for the caller to see.
    Ok(token)
}
