//! Runs the SQL that both databases share.

use rusqlite::types::{Value as SqlValue, ValueRef};
use rusqlite::{CachedStatement, Connection, Params, params_from_iter};
use serde_json::Value;

use crate::storage::{Statement, StorageError, StorageResult};

/// SQLite numbers `$N` in order of appearance, and `?N` as written.
fn prepare<'a>(connection: &'a Connection, statement: &Statement) -> rusqlite::Result<CachedStatement<'a>> {
    connection.prepare_cached(&statement.sql.replace('$', "?"))
}

fn values(statement: &Statement) -> impl Params {
    params_from_iter(statement.values.iter().map(|value| match value {
        Value::String(text) => SqlValue::Text(text.clone()),
        other if other.is_f64() => other.as_f64().into(),
        other => other.as_i64().into(),
    }))
}

pub(super) fn select(connection: &Connection, statement: &Statement) -> rusqlite::Result<Vec<Vec<Value>>> {
    let mut query = prepare(connection, statement)?;
    let columns = query.column_count();
    let cell = |row: &rusqlite::Row, at| match row.get_ref(at)? {
        ValueRef::Integer(number) => Ok(number.into()),
        ValueRef::Real(number) => Ok(number.into()),
        _ => row.get::<_, Option<String>>(at).map(Value::from),
    };
    query.query_map(values(statement), |row| (0..columns).map(|at| cell(row, at)).collect())?.collect()
}

pub(super) fn execute(connection: &Connection, statement: &Statement) -> StorageResult<()> {
    let changed = prepare(connection, statement)?.execute(values(statement))?;
    if statement.required && changed == 0 { Err(StorageError::Conflict) } else { Ok(()) }
}
