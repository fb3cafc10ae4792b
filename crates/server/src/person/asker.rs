//! Who is asking, and how the places that they take become theirs.

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;

use super::places::{held_in, hold, relist};
use super::refusal::PersonRefusal;
use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::http::bearer;
use crate::secrets::{Key, chosen_or_new_token, new_token};
use crate::storage::{Flag, statement};

/// What a person's tokens start with. So one that was revoked is told from a place's, and the others cost no look-up.
pub(super) const TOKEN_START: &str = "qp_";

/// A request with a person's token. Any other is refused.
#[derive(Clone)]
pub(crate) struct Person {
    pub id: String,
    pub name: Option<String>,
    /// Whether they have said that they are a program.
    pub bot: bool,
    /// Whether a club has made them.
    pub pupil: bool,
    /// Whether others see them in the table of ratings and in profiles.
    pub listed: bool,
    /// The id of the key that was sent.
    pub(super) device: String,
    pub(super) used_ms: i64,
    token: String,
    salt: String,
}

impl Person {
    pub(super) async fn of(app: &App, token: &str) -> ApiResult<Option<Person>> {
        let find = statement!(
            "SELECT people.id, name, bot, pupil, listed, keys.id, used_ms, salt FROM keys JOIN people ON people.id = person
             WHERE hash = $1 AND kind = 'device'",
            Key::of(token)
        );
        let row = app.storage.row(find).await?;
        Ok(row.map(|(id, name, Flag(bot), Flag(pupil), Flag(listed), device, used_ms, salt)| Person {
            id,
            name,
            bot,
            pupil,
            listed,
            device,
            used_ms,
            token: token.into(),
            salt,
        }))
    }

    /// To derive tokens from. It follows from neither the database alone nor a lost device alone.
    pub fn secret(&self) -> String {
        format!("{} {}", self.token, self.salt)
    }

    /// The keys that they hold in a game or room.
    pub async fn keys_in(&self, app: &App, stream: &str) -> ApiResult<Vec<Key>> {
        held_in(app, &self.id, stream).await
    }
}

impl FromRequestParts<App> for Person {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Person> {
        Ok(Asker::from_request_parts(parts, app).await?.person.ok_or(PersonRefusal::NoPerson)?)
    }
}

/// The keys that a request's token stands for in a game or room: a place's own, or all that a person holds there.
pub(crate) async fn keys_in(app: &App, headers: &HeaderMap, stream: &str) -> ApiResult<Vec<Key>> {
    let Some(token) = bearer(headers) else { return Ok(Vec::new()) };
    if token.starts_with(TOKEN_START)
        && let Some(person) = Person::of(app, token).await?
    {
        return person.keys_in(app, stream).await;
    }
    Ok(vec![Key::of(token)])
}

/// A request that takes a place, with or without a person's token. One that no longer works is refused.
pub(crate) struct Asker {
    pub app: App,
    pub person: Option<Person>,
}

impl FromRequestParts<App> for Asker {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> ApiResult<Asker> {
        let person = match bearer(&parts.headers).filter(|token| token.starts_with(TOKEN_START)) {
            Some(token) => Some(Person::of(app, token).await?.ok_or(PersonRefusal::NoPerson)?),
            None => None,
        };
        Ok(Asker { app: app.clone(), person })
    }
}

impl Asker {
    pub fn name(&self) -> Option<String> {
        self.person.as_ref()?.name.clone()
    }

    /// Runs `take`, which gives `key` a place, so that the place is the person's.
    pub async fn take<T>(&self, key: &Key, take: impl Future<Output = ApiResult<T>>) -> ApiResult<T> {
        let Some(person) = &self.person else { return take.await };
        let is_new = self.app.storage.attempt(vec![hold(&person.id, key).required()]).await?;
        let taken = take.await;
        // After a fault of ours the place may have been taken all the same.
        if is_new && taken.as_ref().is_err_and(|refusal| refusal.status() < 500) {
            let release = statement!("DELETE FROM holders WHERE hash = $1 AND person = $2", key, person.id);
            self.app.storage.transact(vec![release]).await?;
        }
        taken
    }

    /// Runs `join` with the key that is to have a place in `stream`, and gives the place's token and key too.
    ///
    /// A person who chooses no token gets the same place each time. What they hold as its `maker` does not count.
    pub async fn join<T, Joined: Future<Output = ApiResult<T>>>(
        &self,
        stream: &str,
        maker: &Key,
        chosen: Option<String>,
        join: impl FnOnce(Key) -> Joined,
    ) -> ApiResult<(String, Key, T)> {
        let token = match (chosen, &self.person) {
            (None, Some(person)) => {
                let mut token = Key::of(&format!("{} {stream}", person.secret())).into_hex();
                token.truncate(new_token().len());
                let held =
                    Vec::from_iter(person.keys_in(&self.app, stream).await?.into_iter().filter(|key| key != maker));
                if let Some(key) = held.first().filter(|_| !held.contains(&Key::of(&token))) {
                    // Another device joined, and only the hash of its token is known. The person's own does as much.
                    return Ok((person.token.clone(), key.clone(), join(key.clone()).await?));
                }
                token
            }
            (chosen, _) => chosen_or_new_token(chosen)?,
        };
        let key = Key::of(&token);
        let joined = self.take(&key, join(key.clone())).await?;
        // The token may have had its place before.
        if let Some(person) = &self.person
            && !person.keys_in(&self.app, stream).await?.contains(&key)
        {
            relist(&self.app, stream).await?;
        }
        Ok((token, key, joined))
    }
}
