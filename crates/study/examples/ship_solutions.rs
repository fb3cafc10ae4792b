//! Lists the first turns that solve a game's shipped puzzles besides their main lines', for answer keys.
//!
//! `cargo run -p quadrille-study --example ship_solutions GAME > solutions.json`, then move that to `games/GAME/puzzles`.

use quadrille_study::puzzle;
use serde_json::json;

fn main() -> Result<(), String> {
    let game = std::env::args().nth(1).ok_or("name a game")?;
    let mut lines = Vec::new();
    for puzzle in puzzle::shipped(&game) {
        let others = puzzle.prove_solutions().map_err(|error| format!("{}: {error}", puzzle.id))?.split_off(1);
        lines.extend((!others.is_empty()).then(|| format!("  {}: {}", json!(puzzle.id), json!(others))));
    }
    println!("{{\n{}\n}}", lines.join(",\n"));
    Ok(())
}
