//! Completions and manual pages, as the release archive gets them.

use std::fs;
use std::process::{Command, Output};

fn quadrille(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_quadrille")).args(arguments).output().unwrap()
}

#[test]
fn every_shell_learns_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = String::from_utf8(quadrille(&["completions", shell]).stdout).unwrap();
        assert!(script.contains("perft") && script.contains("listen"), "{shell}");
    }
    assert_eq!(quadrille(&["completions", "cmd"]).status.code(), Some(2));
}

#[test]
fn every_command_gets_a_manual_page() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    assert!(quadrille(&["manual", pages.to_str().unwrap()]).status.success());
    assert!(fs::read_to_string(pages.join("quadrille.1")).unwrap().contains("quadrille\\-serve(1)"));
    assert!(fs::read_to_string(pages.join("quadrille-serve.1")).unwrap().contains("\\-\\-listen"));

    let refused = quadrille(&["manual", pages.join("quadrille.1").to_str().unwrap()]);
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("quadrille.1"));
}
