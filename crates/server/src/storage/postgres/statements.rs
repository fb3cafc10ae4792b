//! Runs the SQL that both databases share.

use deadpool_postgres::{GenericClient, Object, Transaction};
use futures_util::future::try_join_all;
use serde_json::Value;
use tokio_postgres::Row;
use tokio_postgres::types::{ToSql, Type};

use crate::storage::{Statement, StorageError, StorageResult};

fn values(statement: &Statement, types: &[Type]) -> Vec<Box<dyn ToSql + Send + Sync>> {
    let typed = |(value, kind): (&Value, &Type)| match *kind {
        Type::INT8 => Box::new(value.as_i64()) as _,
        Type::FLOAT8 => Box::new(value.as_f64()) as _,
        _ => Box::new(value.as_str().map(str::to_owned)) as _,
    };
    statement.values.iter().zip(types).map(typed).collect()
}

fn borrowed(values: &[Box<dyn ToSql + Send + Sync>]) -> Vec<&(dyn ToSql + Sync)> {
    values.iter().map(|value| &**value as _).collect()
}

pub(super) async fn select(client: &Object, statement: &Statement) -> StorageResult<Vec<Vec<Value>>> {
    let query = client.prepare_cached(statement.sql).await?;
    let values = values(statement, query.params());
    let cell = |row: &Row, at: usize| match *row.columns()[at].type_() {
        Type::INT8 => row.try_get::<_, Option<i64>>(at).map(Value::from),
        Type::FLOAT8 => row.try_get::<_, Option<f64>>(at).map(Value::from),
        _ => row.try_get::<_, Option<String>>(at).map(Value::from),
    };
    let rows = client.query(&query, &borrowed(&values)).await?;
    Ok(rows.iter().map(|row| (0..row.len()).map(|at| cell(row, at)).collect()).collect::<Result<_, _>>()?)
}

pub(super) async fn transact(client: &mut Object, statements: &[Statement]) -> StorageResult<()> {
    let transaction = client.transaction().await?;
    execute_all(&transaction, statements).await?;
    Ok(transaction.commit().await?)
}

pub(super) async fn execute_all(transaction: &Transaction<'_>, statements: &[Statement]) -> StorageResult<()> {
    // A run of the same SQL is sent without waiting for each answer.
    for run in Vec::from_iter(statements.chunk_by(|one, other| one.sql == other.sql)) {
        let prepared = transaction.prepare_cached(run[0].sql).await?;
        try_join_all(Vec::from_iter(run.iter().map(|statement| execute(transaction, &prepared, statement)))).await?;
    }
    Ok(())
}

async fn execute(
    client: &impl GenericClient,
    prepared: &tokio_postgres::Statement,
    statement: &Statement,
) -> StorageResult<()> {
    let values = values(statement, prepared.params());
    let changed = client.execute(prepared, &borrowed(&values)).await?;
    if statement.required && changed == 0 { Err(StorageError::Conflict) } else { Ok(()) }
}
