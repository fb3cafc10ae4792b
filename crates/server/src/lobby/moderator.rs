//! What the host does to people from the command line. Servers that are running learn of it as of any other write.

use std::cmp::Reverse;
use std::net::Ipv4Addr;

use futures_util::{StreamExt, TryStreamExt, stream};
use quadrille_api::game::{Event, Occupant, Table};
use quadrille_api::names;
use serde::{Deserialize, Serialize};
use tokio::runtime::Runtime;

use super::blocks::seats_held;
use super::sight::flag;
use crate::app::{App, Shared};
use crate::error::{ApiError, ApiResult};
use crate::storage::{self, Standing, Statement, StorageError, statement, wall_ms};
use crate::streams::unless_gone;
use crate::{Config, Database, Error};

const AT_ONCE: usize = 16;

/// The [`PersonFound`]s that meet a condition.
macro_rules! people_where {
    ($condition:literal) => {
        concat!(
            "SELECT id, name, coalesce((SELECT max(used_ms) FROM keys WHERE person = people.id), made_ms),
            (SELECT count(*) FROM barred WHERE person = people.id), bot, pupil FROM people WHERE ",
            $condition
        )
    };
}

/// A person, as the host sees them.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PersonFound {
    /// What the other commands take.
    pub id: String,
    /// `None` if they have given none.
    pub name: Option<String>,
    /// When one of their devices was last used, since 1970 and to within an hour.
    pub seen_ms: i64,
    /// Whether the host has barred them.
    #[serde(deserialize_with = "flag")]
    pub barred: bool,
    /// Whether they say that they are a program.
    #[serde(deserialize_with = "flag")]
    pub bot: bool,
    /// Whether a club has made them.
    #[serde(deserialize_with = "flag")]
    pub pupil: bool,
}

/// Finds, renames and bars the people of a database. It is safe while servers run.
pub struct Moderator {
    app: App,
    runtime: Runtime,
}

impl Moderator {
    /// Opens a database that exists.
    pub fn open(database: &Database) -> Result<Moderator, Error> {
        if matches!(database, Database::Sqlite(path) if !path.exists()) {
            return Err(Error(format!("there is no database at {database}")));
        }
        let runtime = crate::system::new_runtime()?;
        let app = runtime.block_on(async {
            let storage = storage::open(database).await?;
            Ok(Shared::new(Config::new(database.clone()), (Ipv4Addr::LOCALHOST, 0).into(), storage))
        })?;
        Ok(Moderator { app, runtime })
    }

    /// Those with this text in their name, in any case, or with this id, or whose game or shared study has it. The one
    /// who was seen last comes first.
    pub fn find(&self, text: &str) -> Result<Vec<PersonFound>, Error> {
        let by_id = people_where!(
            "id = $1 OR id IN (SELECT person FROM places WHERE stream = $1 UNION SELECT person FROM studies WHERE id = $1)"
        );
        let mut found = self.people(statement!(by_id, text))?;
        if found.is_empty() {
            // SQLite knows the cases of ASCII alone.
            let (wanted, mut after) = (text.to_lowercase(), String::new());
            let fits = |person: &PersonFound| person.name.as_deref().unwrap_or("").to_lowercase().contains(&wanted);
            loop {
                let page = self.people(statement!(people_where!("id > $1 ORDER BY id LIMIT 5000"), after))?;
                let Some(last) = page.last() else { break };
                after = last.id.clone();
                found.extend(page.into_iter().filter(fits));
            }
        }
        found.sort_by_key(|person| Reverse(person.seen_ms));
        Ok(found)
    }

    /// Changes a person's name, also on their devices and in their games outside rooms.
    pub fn rename(&self, id: &str, name: &str) -> Result<PersonFound, Error> {
        let name = names::required_name(name).map_err(|refusal| Error(refusal.to_string()))?;
        // The app keeps the name among a person's progress, and would send the old one back.
        let keep =
            "UPDATE progress SET value = $2, changed_ms = $3, revision = (SELECT revision FROM people WHERE id = $1)
            WHERE person = $1 AND name = 'settings/name'";
        let renamed = self.change(
            id,
            vec![
                statement!("UPDATE people SET name = $2, revision = revision + 1 WHERE id = $1", id, name),
                statement!(keep, id, serde_json::json!(name).to_string(), wall_ms()),
            ],
        )?;
        let refuse = |refusal: ApiError| Error(format!("not all of their games were changed: {}", refusal.message()));
        self.runtime.block_on(rename_in_games(&self.app, id, &name)).map_err(refuse)?;
        Ok(renamed)
    }

    /// Keeps a person away from everybody else in the lobby, and closes the challenges from and to them.
    pub fn bar(&self, id: &str) -> Result<PersonFound, Error> {
        let bar = "INSERT INTO barred SELECT id, $2 FROM people WHERE id = $1 ON CONFLICT DO NOTHING";
        let close =
            "UPDATE challenges SET state = CASE WHEN maker = $1 THEN 'withdrawn' ELSE 'declined' END, ends_ms = $2
            WHERE state = 'open' AND ends_ms > $2 AND $1 IN (maker, target)";
        self.change(id, vec![statement!(bar, id, wall_ms()), statement!(close, id, wall_ms())])
    }

    /// Ends a person's bar.
    pub fn unbar(&self, id: &str) -> Result<PersonFound, Error> {
        self.change(id, vec![statement!("DELETE FROM barred WHERE person = $1", id)])
    }

    fn change(&self, id: &str, statements: Vec<Statement>) -> Result<PersonFound, Error> {
        self.runtime.block_on(self.app.storage.transact(statements)).map_err(failed)?;
        let person = self.people(statement!(people_where!("id = $1"), id))?.pop();
        person.ok_or_else(|| Error(format!("nobody has the id {id:?}")))
    }

    fn people(&self, statement: Statement) -> Result<Vec<PersonFound>, Error> {
        self.runtime.block_on(self.app.storage.rows(statement)).map_err(failed)
    }
}

fn failed(error: StorageError) -> Error {
    Error(format!("cannot use the database: {error}"))
}

/// A room's organiser names its players. Where a person has several seats, those are of others at their device.
async fn rename_in_games(app: &App, person: &str, new: &str) -> ApiResult<()> {
    let sql = "SELECT stream, hashes FROM places WHERE person = $1 AND standing <= $2";
    let places: Vec<(String, String)> = app.storage.rows(statement!(sql, person, Standing::Over as i64)).await?;
    let rename = |(game, hashes): (String, String)| async move {
        let decide = |table: &Table| {
            let (&[seat], None) = (&seats_held(table, &hashes)[..], &table.setup.room) else { return Ok(Vec::new()) };
            let differs =
                matches!(&table.setup.seats[seat.index()], Occupant::Human { name: Some(name), .. } if name != new);
            Ok(Vec::from_iter(differs.then(|| Event::Rename { seat, name: new.to_owned() })))
        };
        unless_gone(async { app.games.commit(&*app.games.get(&game).await?, decide).await }.await).map(drop)
    };
    stream::iter(places).map(Ok).try_for_each_concurrent(AT_ONCE, rename).await
}
