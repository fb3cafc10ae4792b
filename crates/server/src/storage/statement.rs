//! SQL that means the same to both databases, so that it is written once.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Storage, StorageError, StorageResult};

/// SQL with values for `$1`, `$2` and so on: each a string, a number or null.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(super) sql: &'static str,
    pub(super) values: Vec<Value>,
    pub(super) required: bool,
    pub(super) erases: bool,
}

/// `statement!(SQL, VALUE…)`, with values of any type that serialises as a string, a number or null.
macro_rules! statement {
    ($sql:expr $(, $value:expr)* $(,)?) => {
        $crate::storage::Statement::new($sql, vec![$(serde_json::json!($value)),*])
    };
}
pub(crate) use statement;

impl Statement {
    pub fn new(sql: &'static str, mut values: Vec<Value>) -> Statement {
        for value in &mut values {
            // PostgreSQL has no such character, and nothing that is stored does.
            if let Some(text) = value.as_str().filter(|text| text.contains('\0')) {
                *value = text.replace('\0', "\u{fffd}").into();
            }
        }
        Statement { sql, values, required: false, erases: false }
    }

    /// If it changes no row, its transaction is undone as a [`StorageError::Conflict`].
    pub fn required(self) -> Statement {
        Statement { required: true, ..self }
    }

    /// What it removes is to leave SQLite's log too.
    pub fn erasing(self) -> Statement {
        Statement { erases: true, ..self }
    }
}

/// Reads a column of 0 or 1.
#[derive(Deserialize)]
#[serde(from = "i64")]
pub(crate) struct Flag(pub bool);

impl From<i64> for Flag {
    fn from(number: i64) -> Flag {
        Flag(number != 0)
    }
}

impl dyn Storage {
    /// Each row as a tuple, or as a struct with the columns' order.
    pub async fn rows<Row: DeserializeOwned>(&self, statement: Statement) -> StorageResult<Vec<Row>> {
        let rows = self.select(statement).await?.into_iter().map(|row| serde_json::from_value(row.into()));
        rows.collect::<Result<_, _>>().map_err(|error| StorageError::Failed(error.to_string()))
    }

    pub async fn row<Row: DeserializeOwned>(&self, statement: Statement) -> StorageResult<Option<Row>> {
        Ok(self.rows(statement).await?.pop())
    }

    /// Like [`Storage::transact`], but false where a required statement changed nothing.
    pub async fn attempt(&self, statements: Vec<Statement>) -> StorageResult<bool> {
        match self.transact(statements).await {
            Err(StorageError::Conflict) => Ok(false),
            stored => stored.map(|()| true),
        }
    }
}
