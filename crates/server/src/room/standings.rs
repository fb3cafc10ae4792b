use serde::Serialize;
use utoipa::ToSchema;

use super::rounds::{PlayerId, System, byes, half_points, results};
use super::state::Room;

#[derive(Serialize, ToSchema)]
pub(super) struct Standing {
    /// Shared by those who are level on points and tiebreak.
    rank: usize,
    player: usize,
    name: String,
    points: f32,
    wins: usize,
    draws: usize,
    losses: usize,
    byes: usize,
    tiebreak: f32,
}

pub(super) fn standings(room: &Room) -> Vec<Standing> {
    let (system, rounds) = (room.setup.system, &room.rounds);
    let halves: Vec<u32> = room.players.iter().map(|player| half_points(system, rounds, player.id)).collect();
    let standing = |player: PlayerId| {
        let games_earning = |wanted| results(rounds, player).filter(|&(_, earned)| earned == wanted).count();
        // Buchholz in a Swiss, Sonneborn-Berger in a round robin.
        let weight = |earned| if system == System::Swiss { 2 } else { earned };
        let quarters: u32 =
            results(rounds, player).map(|(opponent, earned)| halves[opponent - 1] * weight(earned)).sum();
        Standing {
            rank: 0,
            player,
            name: room.players[player - 1].name.clone(),
            points: halves[player - 1] as f32 / 2.0,
            wins: games_earning(2),
            draws: games_earning(1),
            losses: games_earning(0),
            byes: byes(rounds, player),
            tiebreak: quarters as f32 / 4.0,
        }
    };
    let mut table: Vec<Standing> = room.listed().map(|player| standing(player.id)).collect();
    let merits: Vec<_> = table.iter().map(|row| (row.points, row.tiebreak)).collect();
    for (row, merit) in table.iter_mut().zip(&merits) {
        row.rank = 1 + merits.iter().filter(|&other| other > merit).count();
    }
    table.sort_by_key(|row| row.rank);
    table
}

/// Starts with a byte-order mark, without which Excel garbles accents.
pub(super) fn to_csv(table: Vec<Standing>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    writer.write_record(["rank", "player", "name", "points", "wins", "draws", "losses", "byes", "tiebreak"])?;
    for row in table {
        writer.serialize(Standing { name: never_a_formula(&row.name), ..row })?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Where the comma is the decimal sign, a spreadsheet begins a new cell after each semicolon too.
fn never_a_formula(name: &str) -> String {
    let guard = |cell: &str| {
        let formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if formula { "'" } else { "" })
    };
    name.split_inclusive(';').map(guard).collect()
}
