//! Web Push: telling people who are away that a game or a challenge waits for them.
//!
//! Only the server that stored a change tells of it, after the commit and in a task of its own. So nothing is told
//! twice and no turn waits for a push service, but a crash loses the notifications that were still held back.

mod capacity;
mod games;
mod identity;
mod notice;
mod routes;
mod service;
mod subscription;

pub(crate) use capacity::Push;
use futures_util::future::join_all;
pub(crate) use games::Lookout;
use notice::{Headline, Notice};
pub(crate) use routes::routes;
pub(crate) use subscription::{Subscribed, subscribed};

use crate::app::App;
use crate::error::ApiResult;
use crate::secrets::{Key, key_of};
use crate::streams::unless_gone;

/// Tells a person of a challenge that was sent to them.
pub(crate) fn challenged(app: &App, person: &str, by: Option<&str>, spec: &str) {
    let (key, by, spec) = (key_of(person), by.map(str::to_owned), spec.to_owned());
    in_background(app, async move |app| tell(&app, &key, Notice::of_challenge(&spec, by)).await);
}

/// Tells a challenge's maker of the game that it has become.
pub(crate) fn taken(app: &App, person: &str, game: &str) {
    let (key, game) = (key_of(person), game.to_owned());
    in_background(app, async move |app| {
        tell(&app, &key, Notice::of_game(Headline::Taken, &app.games.get(&game).await?.state())).await
    });
}

fn in_background<Work>(app: &App, work: impl FnOnce(App) -> Work)
where
    Work: Future<Output = ApiResult<()>> + Send + 'static,
{
    if app.config.no_push {
        return;
    }
    let Ok(place) = app.push.pending.clone().try_acquire_owned() else {
        return tracing::warn!("push: too many notifications are waiting");
    };
    let work = work(app.clone());
    app.tasks.spawn(async move {
        if let Err(error) = unless_gone(work.await) {
            tracing::warn!("push: a notification is lost: {}", error.code());
        }
        drop(place);
    });
}

/// Sends a notice to every subscribed device of whoever holds a key.
async fn tell(app: &App, key: &Key, notice: Notice) -> ApiResult<()> {
    let subscriptions = subscription::of_holders(app, key).await?;
    if subscriptions.is_empty() {
        return Ok(());
    }
    let identity = identity::Identity::of(app).await?;
    let deliveries = subscriptions.into_iter().map(|subscription| subscription.deliver(app, &identity, &notice));
    join_all(deliveries).await.into_iter().collect()
}
