//! Lets the computer play both sides: `cargo run -p quadrille-games --example self_play -- amazons:size=6x6`.

use quadrille_games::{Computer, Limits};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let spec = std::env::args().nth(1).unwrap_or_else(|| "soccer".to_owned());
    let mut game = quadrille_games::start(&spec)?;
    let mut computer = Computer::default();
    while let Some(advice) = computer.think(&game, &Limits::for_nodes(20_000)) {
        println!("{:<16} {:3.0}% for the mover", advice.turn, 100.0 * advice.win_probability);
        game.play(&advice.turn)?;
    }
    match game.status().winner {
        Some(seat) => println!("Seat {seat} wins."),
        None => println!("A draw."),
    }
    Ok(())
}
