//! What a rated game notes together with its events, so that no crash can come between an end and its counting.

use quadrille_api::game::{Occupant, Table};

use crate::storage::{Statement, statement, wall_ms};

/// Who plays for rating is settled as the seat is taken: handing its token on later moves no loss to anybody else.
const SIT: &str = "INSERT INTO rated_seats (stream, seat, person, kind, opposing_level)
    SELECT $1, $2, person, $3, $4 FROM holders WHERE hash = $5 ORDER BY person LIMIT 1 ON CONFLICT DO NOTHING";
const SCORE: &str = "UPDATE rated_seats SET halves = $3, ended_ms = $4 WHERE stream = $1 AND seat = $2";

pub(crate) fn consequences(before: Option<&Table>, table: &Table) -> Vec<Statement> {
    let mut statements = Vec::new();
    if !table.setup.rated || before.is_some_and(|before| before.status().over) {
        return statements;
    }
    let level = table.seats().find_map(|(_, occupant)| match occupant {
        Occupant::Engine { level } => Some(level),
        _ => None,
    });
    for (seat, occupant) in table.seats() {
        let is_new = before.is_none_or(|before| matches!(before.setup.seats[seat.index()], Occupant::Open));
        if let (Occupant::Human { key, .. }, true) = (occupant, is_new) {
            statements.push(statement!(SIT, table.id, seat.index(), table.board.kind().name(), level, key));
        }
    }
    let (status, now) = (table.status(), wall_ms());
    if table.is_called_off() {
        statements.push(statement!("DELETE FROM rated_seats WHERE stream = $1", table.id));
    } else if status.over {
        for (seat, _) in table.seats() {
            let halves = status.winner.map_or(1, |winner| if winner == seat { 2 } else { 0 });
            statements.push(statement!(SCORE, table.id, seat.index(), halves, now));
        }
    }
    statements
}
