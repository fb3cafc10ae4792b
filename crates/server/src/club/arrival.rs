//! An import takes many transactions, and the server may stop between two. So it first stores a note of all that it
//! is about to make, by which any server can later clear up after it.

use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::person::erase;
use crate::secrets::new_id;
use crate::storage::{Agenda, Append, StorageError, statement, wall_ms};

/// An import that began this long ago has lost its server.
const ABANDONED_AFTER_MS: i64 = 10 * 60 * 1_000;
/// The note's second event is one of these. Only one can be stored, so no club loses its rooms.
const COMPLETED: &str = "\"completed\"";
const GIVEN_UP: &str = "\"given-up\"";

#[derive(Serialize, Deserialize)]
pub(super) struct Arrival {
    stream: String,
    /// Their streams.
    rooms: Vec<String>,
    people: Vec<String>,
}

impl Arrival {
    pub async fn announce(app: &App, rooms: Vec<String>, people: Vec<String>) -> ApiResult<Arrival> {
        let arrival = Arrival { stream: format!("import:{}", new_id()), rooms, people };
        let note = serde_json::to_string(&arrival).map_err(ApiError::internal)?;
        app.storage.append(vec![arrival.append(0, note)]).await?;
        Ok(arrival)
    }

    fn append(&self, after: u32, event: String) -> Append {
        let agenda = Agenda { room: Some(self.stream.clone()), lasting: true, ..Agenda::default() };
        Append::new(&self.stream, after, vec![event], agenda)
    }

    /// To be stored in one transaction with the club.
    pub fn completion(&self) -> Append {
        self.append(1, COMPLETED.to_owned())
    }

    /// Deletes the note, and before it all that it lists, unless the club was stored.
    pub async fn close(&self, app: &App) -> ApiResult<()> {
        match app.storage.append(vec![self.append(1, GIVEN_UP.to_owned())]).await {
            Ok(()) | Err(StorageError::Conflict) => {}
            Err(error) => return Err(error.into()),
        }
        if app.storage.read(&self.stream, 1).await?.first().is_some_and(|event| event.body == GIVEN_UP) {
            for room in &self.rooms {
                app.delete_with_kin(room).await?;
            }
            for person in &self.people {
                erase(app, person).await?;
            }
        }
        app.delete_with_kin(&self.stream).await
    }
}

pub(crate) async fn clear_abandoned_imports(app: &App) -> ApiResult<()> {
    let sql = "SELECT body FROM events WHERE stream > 'import:' AND stream < 'import;' AND version = 1 AND at_ms < $1";
    for (note,) in app.storage.rows::<(String,)>(statement!(sql, wall_ms() - ABANDONED_AFTER_MS)).await? {
        serde_json::from_str::<Arrival>(&note).map_err(ApiError::internal)?.close(app).await?;
    }
    Ok(())
}
