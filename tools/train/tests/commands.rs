//! The trainer as its users run it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const STANDARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/soccer/networks/standard.bin");
const AMAZONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/amazons/networks/amazons.bin");

/// All that a command prints, as an error if it fails.
fn answer(folder: &Path, arguments: &str, input: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille-train"));
    command.current_dir(folder).args(arguments.split(' '));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!text.contains("panicked"), "{arguments}: {text}");
    if output.status.success() { Ok(text) } else { Err(text) }
}

fn train(folder: &Path, arguments: &str) -> Result<String, String> {
    answer(folder, arguments, "")
}

fn resumes_to_the_same_network(game: &str, flags: &str) {
    let folder = tempfile::tempdir().unwrap();
    let learn = |name: &str, more: &str| {
        train(folder.path(), &format!("{game} learn {name} --rounds 3 --remember 2 {flags} {more}")).unwrap();
        fs::read(folder.path().join(name).join("network.bin")).unwrap()
    };
    let (unbroken, paused) = (learn("unbroken", "--threads 1"), learn("broken", "--threads 2 --pause-after 0"));
    assert!(paused != unbroken);
    // What a kill in the middle of the next save would leave.
    for litter in ["samples/2.bin", "samples/3.bin.part", "checkpoint.bin.part"] {
        fs::write(folder.path().join("broken").join(litter), "cut short").unwrap();
    }
    assert!(learn("broken", "--threads 3") == unbroken);
    assert_eq!(fs::read_dir(folder.path().join("broken/samples")).unwrap().count(), 2);
}

#[test]
fn soccer_resumes_to_the_same_network_on_any_threads() {
    resumes_to_the_same_network("soccer", "--window --games 4 --nodes 50 --batch 128");
    resumes_to_the_same_network("soccer", "--matches --games 4 --nodes 50 --batch 128");
}

#[test]
fn amazons_resumes_to_the_same_network_on_any_threads() {
    resumes_to_the_same_network("amazons", "--games 8 --nodes 100 --batch 70");
}

#[test]
fn a_short_run_beats_its_start() {
    let folder = tempfile::tempdir().unwrap();
    train(folder.path(), "amazons learn start --rounds 0").unwrap();
    train(folder.path(), "amazons learn run --rounds 4 --games 50 --nodes 200 --batch 32").unwrap();
    let duel = "amazons duel network=run/network.bin network=start/network.bin --game amazons:size=8x8";
    let result = train(folder.path(), &format!("{duel} --games 40 --nodes 300")).unwrap();
    let won: u32 = result.split(' ').next().unwrap().parse().unwrap();
    assert!(won >= 28 && result.contains("Ahead by +"), "{result}");
}

#[test]
fn crowds_leave_the_weights_for_two_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(AMAZONS, folder.path().join("shipped.bin")).unwrap();
    let read = |file| quadrille_amazons::training::Weights::from_bytes(&fs::read(folder.path().join(file)).unwrap());
    train(folder.path(), "amazons learn run --from shipped.bin --crowds --rounds 1 --games 6 --nodes 100 --batch 8")
        .unwrap();
    train(folder.path(), "amazons calibrate run/network.bin --crowds --games 6 --nodes 100").unwrap();
    let (before, after) = (read("shipped.bin").unwrap().models, read("run/network.bin").unwrap().models);
    assert!(before[..2] == after[..2]);
    assert!(before[3].heads != after[3].heads && before[3].doubt != after[3].doubt);
}

#[test]
fn a_candidate_plays_over_ugi_with_its_own_network() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(STANDARD, folder.path().join("shipped.bin")).unwrap();
    train(folder.path(), "soccer learn blank --rounds 0").unwrap();
    let turns = |settings: &str| {
        let positions =
            ["0", "1", "2", "3 2", "7 6"].map(|turns| format!("position startpos moves {turns}\ngo nodes 500\n"));
        let input = format!("ugi\nuginewgame\n{}", positions.concat());
        let said = answer(folder.path(), &format!("soccer ugi {settings}"), &input).unwrap();
        Vec::from_iter(said.lines().filter(|line| line.starts_with("bestmove")).map(str::to_owned))
    };
    let built_in = turns("default");
    assert_eq!(built_in.len(), 5);
    assert_eq!(turns("network=shipped.bin"), built_in);
    assert_ne!(turns("network=blank/network.bin"), built_in);
}

#[test]
fn mistakes_are_named() {
    let folder = tempfile::tempdir().unwrap();
    train(folder.path(), "amazons learn run --rounds 0").unwrap();
    train(folder.path(), "amazons learn damaged --rounds 0").unwrap();
    let mut checkpoint = fs::read(folder.path().join("damaged/checkpoint.bin")).unwrap();
    checkpoint[1000] ^= 1;
    fs::write(folder.path().join("damaged/checkpoint.bin"), checkpoint).unwrap();
    let mistakes = [
        ("soccer learn run --rounds 1", "of another network"),
        ("amazons learn damaged --rounds 1", "it is damaged"),
        ("soccer learn new --rounds 1 --from run/network.bin", "not a soccer network"),
        ("soccer learn new --rounds 1 --rate NaN", "from 0 to 1"),
        ("soccer duel speed=3", "no setting"),
        ("soccer duel caution=much", "bad setting"),
        ("soccer duel default --game amazons", "no game of soccer"),
        ("amazons ugi nodes=5", "neither a network nor"),
        ("amazons survey --game soccer", "no game of Amazons"),
    ];
    for (arguments, complaint) in mistakes {
        let said = train(folder.path(), arguments).unwrap_err();
        assert!(said.contains(complaint), "{arguments}: {said}");
    }
}
