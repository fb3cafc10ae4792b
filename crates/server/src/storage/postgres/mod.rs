//! A pool of connections, and one more that listens for every server's writes.
//!
//! PostgreSQL commits transactions that notify one at a time, each with its own sync to disk. So
//! the appends that are waiting share a transaction, as they do in SQLite.

mod connection;
mod settings;
mod statements;

use std::error::Error as _;
use std::time::Duration;

use async_trait::async_trait;
use deadpool_postgres::{GenericClient, Hook, HookError, Manager, Object, Pool, PoolError, Transaction};
use futures_util::future::join_all;
use tokio::sync::{broadcast, mpsc, oneshot};
use tokio::time::{sleep, timeout};
use tokio_postgres::error::SqlState;
use tokio_postgres::{AsyncMessage, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::*;

const MIGRATIONS: [&str; FORMAT] = [
    include_str!("../migrations/postgres-1.sql"),
    include_str!("../migrations/postgres-2.sql"),
    include_str!("../migrations/postgres-3.sql"),
    include_str!("../migrations/postgres-4.sql"),
];
const CONNECTIONS: usize = 12;

/// Moves the stream's row on if it is at the version expected, and only then adds, lists and announces the events.
const APPEND: &str = "
    WITH begun AS (
        INSERT INTO streams SELECT $1::text, $2::bigint, $3::bigint, $4::text, $5::bigint, $6::boolean, $9::boolean,
        $10::boolean, $13::bigint WHERE $7::bigint = 0 ON CONFLICT DO NOTHING RETURNING id
    ), moved AS (
        UPDATE streams SET version = $2, updated_ms = $3, flag_at = $5, engine_to_move = $6, computers_alone = $9,
        lasting = $10, shown = $13 WHERE id = $1 AND version = $7 RETURNING id
    ), head AS (
        SELECT id FROM begun UNION ALL SELECT id FROM moved
    ), added AS (
        INSERT INTO events SELECT id, $7 + number, $3, body
        FROM head, unnest($8::text[]) WITH ORDINALITY AS new (body, number)
    ), held AS (
        SELECT person, min((place ->> 1)::bigint) AS standing, string_agg(hash, ' ' ORDER BY hash) AS hashes,
            CASE WHEN min(place ->> 2) = max(place ->> 2) THEN min(place ->> 2)::bigint END AS won
        FROM json_array_elements($11::text::json) AS place,
            LATERAL (SELECT hash, person FROM holders WHERE hash = place ->> 0 OFFSET 0) AS holder GROUP BY person
    ), unlisted AS (
        DELETE FROM places USING head WHERE stream = $1 AND person NOT IN (SELECT person FROM held)
    ), listed AS (
        INSERT INTO places SELECT id, person, coalesce((SELECT at_ms FROM events WHERE stream = $1 AND version = 1), $3),
            $12::text, standing, won, hashes FROM head, held
        ON CONFLICT (stream, person) DO UPDATE SET standing = excluded.standing, won = excluded.won, hashes = excluded.hashes
        WHERE (places.standing, places.won, places.hashes) IS DISTINCT FROM (excluded.standing, excluded.won, excluded.hashes)
    )
    SELECT pg_notify('quadrille', id || ' ' || $2) FROM head";

/// By the database's clock, so that the servers' clocks need not agree.
const BEAT: &str = "
    UPDATE play_time SET beat_ms = greatest(wall, CASE WHEN beat_ms - wall < $2::bigint THEN beat_ms END),
        now_ms = now_ms + CASE WHEN $1 AND wall - beat_ms BETWEEN 0 AND $2 THEN wall - beat_ms ELSE 0 END
    FROM (SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS wall) AS clock RETURNING now_ms";

/// An extension's tables are nobody's, and whoever gives us a schema of our own means to share the database.
const FOREIGN_TABLE: &str = "
    SELECT 1 FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^pg_' AND nspname <> 'information_schema'
    AND current_schema() IN ('public', nspname)
    AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e')
    LIMIT 1";

pub(super) struct Postgres {
    pool: Pool,
    writer: mpsc::Sender<Job>,
    changes: broadcast::Sender<Change>,
}

type Job = (Append, oneshot::Sender<StorageResult<()>>);

impl Postgres {
    pub async fn open(url: &str) -> StorageResult<Postgres> {
        let (config, tls) = connection::parse(url)?;
        let pool = new_pool(config.clone(), tls.clone())?;
        let mut client = timeout(PATIENCE, pool.get()).await??;
        let transaction = client.transaction().await?;
        migrate(&transaction).await?;
        transaction.commit().await?;
        let changes = broadcast::Sender::new(CHANGES_KEPT);
        let news = changes.clone();
        tokio::spawn(async move {
            loop {
                if let Err(error) = listen(&config, tls.clone(), &news).await {
                    tracing::debug!("not listening to PostgreSQL: {error}");
                }
                sleep(Duration::from_millis(250)).await;
            }
        });
        let (writer, waiting) = mpsc::channel(MOST_WAITING);
        tokio::spawn(write(pool.clone(), waiting));
        Ok(Postgres { pool, writer, changes })
    }
}

async fn with<T>(pool: &Pool, work: impl AsyncFnOnce(&mut Object) -> StorageResult<T>) -> StorageResult<T> {
    let mut client = timeout(PATIENCE, pool.get()).await??;
    let result = timeout(PATIENCE, work(&mut client)).await;
    if result.is_err() {
        // It may be cut off without knowing, so it does not go back to the pool.
        drop(Object::take(client));
    }
    result?
}

#[async_trait]
impl Storage for Postgres {
    async fn append(&self, mut appends: Vec<Append>) -> StorageResult<()> {
        // A statement that fails would take its whole group with it.
        if appends.len() == 1 && appends[0].statements.is_empty() {
            let (reply, answer) = oneshot::channel();
            self.writer.try_send((appends.remove(0), reply)).map_err(|_| StorageError::Overloaded)?;
            return timeout(PATIENCE, answer).await?.map_err(|_| StorageError::WriterStopped)?;
        }
        with(&self.pool, async move |client| {
            let transaction = client.transaction().await?;
            for append in &appends {
                insert(&transaction, append).await?;
                statements::execute_all(&transaction, &append.statements).await?;
            }
            Ok(transaction.commit().await?)
        })
        .await
    }

    async fn read(&self, stream: &str, after: u32) -> StorageResult<Vec<StoredEvent>> {
        let (stream, after) = (stream.to_owned(), i64::from(after));
        with(&self.pool, async move |client| {
            let rows = client.query(&client.prepare_cached(READ).await?, &[&stream, &after]).await?;
            Ok(rows.iter().map(|row| StoredEvent { at_ms: row.get(0), body: row.get(1) }).collect())
        })
        .await
    }

    fn changes(&self) -> broadcast::Receiver<Change> {
        self.changes.subscribe()
    }

    async fn beat(&self, was_up: bool) -> StorageResult<i64> {
        with(&self.pool, async move |client| {
            Ok(client.query_one(&client.prepare_cached(BEAT).await?, &[&was_up, &LONGEST_BEAT_MS]).await?.get(0))
        })
        .await
    }

    async fn due(&self, engines_before: i64) -> StorageResult<Due> {
        with(&self.pool, async move |client| {
            let games = client.prepare_cached(ENGINES_DUE).await?;
            let engines = client.query(&games, &[&false, &engines_before]).await?;
            let exhibitions = client.query(&games, &[&true, &engines_before]).await?;
            let clocks = client.query(&client.prepare_cached(CLOCKS_DUE).await?, &[]).await?;
            Ok(Due {
                engines: engines.iter().map(|row| row.get(0)).collect(),
                exhibitions: exhibitions.iter().map(|row| row.get(0)).collect(),
                clocks: clocks.iter().map(|row| (row.get(0), row.get(1))).collect(),
            })
        })
        .await
    }

    async fn expire(&self, before: i64) -> StorageResult<u64> {
        with(&self.pool, async move |client| Ok(client.execute(EXPIRE, &[&before]).await?)).await
    }

    async fn delete_room(&self, room: &str) -> StorageResult<Vec<String>> {
        let room = room.to_owned();
        with(&self.pool, async move |client| {
            let transaction = client.transaction().await?;
            // Waits for a round that is just beginning, so that the next statement sees its games.
            transaction.execute("SELECT 1 FROM streams WHERE id = $1 FOR UPDATE", &[&room]).await?;
            let deleted = Vec::from_iter(transaction.query(DELETE_ROOM, &[&room]).await?.iter().map(|row| row.get(0)));
            let announce = "SELECT pg_notify('quadrille', id || ' ' || $2::bigint) FROM unnest($1::text[]) AS id";
            transaction.execute(announce, &[&deleted, &i64::from(Change::DELETED)]).await?;
            transaction.commit().await?;
            Ok(deleted)
        })
        .await
    }

    async fn select(&self, statement: Statement) -> StorageResult<Vec<Vec<serde_json::Value>>> {
        with(&self.pool, async move |client| statements::select(client, &statement).await).await
    }

    async fn transact(&self, all: Vec<Statement>) -> StorageResult<()> {
        with(&self.pool, async move |client| statements::transact(client, &all).await).await
    }
}

fn new_pool(config: Config, tls: MakeRustlsConnect) -> StorageResult<Pool> {
    // Until a table has been analysed, PostgreSQL would read all of a person's games in that way to sort out one page.
    let no_bitmaps = Hook::async_fn(|client, _| {
        Box::pin(async { client.batch_execute("SET enable_bitmapscan = off").await.map_err(HookError::Backend) })
    });
    let pool = Pool::builder(Manager::new(config, tls)).max_size(CONNECTIONS).post_create(no_bitmaps).build();
    pool.map_err(|error| StorageError::Failed(error.to_string()))
}

pub(super) async fn one_connection(url: &str) -> StorageResult<Object> {
    let (config, tls) = connection::parse(url)?;
    Ok(timeout(PATIENCE, new_pool(config, tls)?.get()).await??)
}

/// 0 for an empty database. Another program's is refused.
pub(super) async fn format_of(client: &impl GenericClient) -> StorageResult<usize> {
    if !client.query_one("SELECT to_regclass('quadrille_format') IS NOT NULL", &[]).await?.get::<_, bool>(0) {
        return if client.query_opt(FOREIGN_TABLE, &[]).await?.is_some() { Err(StorageError::Foreign) } else { Ok(0) };
    }
    Ok(client.query_one("SELECT format FROM quadrille_format", &[]).await?.get::<_, i32>(0) as usize)
}

pub(super) async fn migrate(transaction: &Transaction<'_>) -> StorageResult<()> {
    // Servers that start together take turns.
    transaction.batch_execute("SELECT pg_advisory_xact_lock(hashtext('quadrille'))").await?;
    for migration in pending(&MIGRATIONS, format_of(transaction).await?)? {
        transaction.batch_execute(migration).await?;
        let stamp = format!(
            "CREATE TABLE IF NOT EXISTS quadrille_format (format INTEGER NOT NULL);
             DELETE FROM quadrille_format; INSERT INTO quadrille_format VALUES ({FORMAT})"
        );
        transaction.batch_execute(&stamp).await?;
    }
    Ok(())
}

async fn write(pool: Pool, mut waiting: mpsc::Receiver<Job>) {
    let mut jobs = Vec::new();
    while waiting.recv_many(&mut jobs, LARGEST_GROUP).await > 0 {
        // Those who gave up waiting will ask again, and serving them twice would keep the queue long.
        jobs.retain(|(_, reply)| !reply.is_closed());
        if jobs.is_empty() {
            continue;
        }
        // Every server locks rows in the same order, so that none waits for one that waits for it.
        jobs.sort_by(|(one, _), (other, _)| one.stream.cmp(&other.stream));
        let (appends, replies): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
        let results = with(&pool, async move |client| commit_group(client, &appends).await).await;
        let results = results.unwrap_or_else(|error| vec![Err(error); replies.len()]);
        for (reply, result) in replies.into_iter().zip(results) {
            let _ = reply.send(result);
        }
    }
}

/// A conflict writes nothing, so it leaves the others be; any other error undoes them all.
async fn commit_group(client: &mut Object, appends: &[Append]) -> StorageResult<Vec<StorageResult<()>>> {
    if let [append] = appends {
        return Ok(vec![insert(client, append).await]);
    }
    client.prepare_cached(APPEND).await?;
    let transaction = client.transaction().await?;
    let results = join_all(appends.iter().map(|append| insert(&transaction, append))).await;
    if let Some(Err(error)) = results.iter().find(|result| !matches!(result, Ok(()) | Err(StorageError::Conflict))) {
        return Err(error.clone());
    }
    transaction.commit().await?;
    Ok(results)
}

async fn insert(client: &impl GenericClient, append: &Append) -> StorageResult<()> {
    let Append { stream, at_ms, events, agenda, .. } = append;
    let (Agenda { room, flag_at, engine_to_move, computers_alone, lasting, kind, .. }, places) =
        (agenda, agenda.places_json());
    let (after, version) = (i64::from(append.after), i64::from(append.version()));
    let statement = client.prepare_cached(APPEND).await?;
    let moved = client
        .execute(
            &statement,
            &[
                stream,
                &version,
                at_ms,
                room,
                flag_at,
                engine_to_move,
                &after,
                events,
                computers_alone,
                lasting,
                &places,
                kind,
                &agenda.shown.map(|shown| shown as i64),
            ],
        )
        .await?;
    if moved == 0 { Err(StorageError::Conflict) } else { Ok(()) }
}

/// Passes notifications on until the connection is lost.
async fn listen(config: &Config, tls: MakeRustlsConnect, news: &broadcast::Sender<Change>) -> StorageResult<()> {
    let (client, mut connection) = timeout(PATIENCE, config.connect(tls)).await??;
    let relay = async {
        while let Some(message) = std::future::poll_fn(|context| connection.poll_message(context)).await {
            if let AsyncMessage::Notification(notice) = message?
                && let Some((stream, version)) = notice.payload().split_once(' ')
                && let Ok(version) = version.parse()
            {
                let _ = news.send(Change::Stream(stream.to_owned(), version));
            }
        }
        Ok(())
    };
    let subscribe = async {
        timeout(PATIENCE, client.batch_execute("LISTEN quadrille")).await??;
        // Nothing is kept for a listener that was away.
        let _ = news.send(Change::Unknown);
        loop {
            sleep(PATIENCE).await;
            timeout(PATIENCE, client.batch_execute("")).await??;
        }
    };
    tokio::select! {
        ended = relay => ended,
        ended = subscribe => ended,
    }
}

impl From<tokio_postgres::Error> for StorageError {
    fn from(error: tokio_postgres::Error) -> StorageError {
        match (error.code(), error.source()) {
            (Some(&SqlState::DISK_FULL), _) => StorageError::Full,
            (_, Some(cause)) => StorageError::Failed(format!("{error}: {cause}")),
            (_, None) => StorageError::Failed(error.to_string()),
        }
    }
}

impl From<PoolError> for StorageError {
    fn from(error: PoolError) -> StorageError {
        match error {
            PoolError::Backend(error) => error.into(),
            error => StorageError::Failed(error.to_string()),
        }
    }
}

impl From<tokio::time::error::Elapsed> for StorageError {
    fn from(_: tokio::time::error::Elapsed) -> StorageError {
        StorageError::Failed(format!("no answer within {PATIENCE:?}"))
    }
}
