//! Making one person of two, for somebody who played on two devices before linking them.

use futures_util::{StreamExt, TryStreamExt, stream};

use super::erase::delete;
use super::places::{AT_ONCE, places_of, relist};
use super::refusal::PersonRefusal;
use crate::app::App;
use crate::error::{ApiResult, require};
use crate::storage::{Standing, statement};
use crate::streams::unless_gone;
use crate::{lobby, rating, share};

/// Gives `heir` every place of `other`, who is deleted last, so a request that was cut off can be repeated.
pub(super) async fn merge(app: &App, heir: &str, other: &str) -> ApiResult<()> {
    // A club knows its members as people, not by their keys.
    require(places_of(app, other, Standing::Club, 1).await?.is_empty(), PersonRefusal::InClub)?;
    let sql = "INSERT INTO holders SELECT hash, $1 FROM holders WHERE person = $2 ON CONFLICT DO NOTHING";
    app.storage.transact([vec![statement!(sql, heir, other)], lobby::merging(heir, other)].concat()).await?;
    let streams = app.storage.rows(statement!("SELECT stream FROM places WHERE person = $1", other)).await?;
    let list_again = |(stream,): (String,)| async move { unless_gone(relist(app, &stream).await).map(drop) };
    stream::iter(streams).map(Ok).try_for_each_concurrent(AT_ONCE, list_again).await?;
    share::hand_over(app, heir, other).await?;
    rating::merge(app, heir, other).await?;
    delete(app, other).await
}
