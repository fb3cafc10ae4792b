//! Reading game specs.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrille_games::start;

#[test]
fn options_are_written_back_in_order_and_without_defaults() {
    for (given, standard) in [
        ("soccer:size=8x10,goal=2,goals=1,stuck=loss", "soccer"),
        ("soccer:stuck=goal,goals=3,halfway,size=12x16", "soccer:size=12x16,halfway,goals=3,stuck=goal"),
        (" Soccer : Size = 6X8 , halfway ", "soccer:size=6x8,halfway"),
        ("amazons:players=2,size=10x10", "amazons"),
        ("amazons:players=4,paper,size=8x8", "amazons:size=8x8,paper,players=4"),
        ("amazons:turn=o,board=o1/1x", "amazons:board=o1/1x"),
    ] {
        assert_eq!(start(given).unwrap().spec(), standard);
    }
}

#[test]
fn a_refusal_names_the_option_at_fault() {
    for (spec, named) in [
        ("chess", "chess"),
        ("soccer:", "empty option"),
        ("soccer:colour=red", "colour=red"),
        ("soccer:size=7x10", "size=7x10"),
        ("soccer:size=42x60", "size=42x60"),
        ("soccer:size=6x6,size=8x8", "twice"),
        ("soccer:goal=8", "goal=8"),
        ("soccer:goal=3", "goal=3"),
        ("soccer:goals=0", "goals=0"),
        ("soccer:goals=100", "goals=100"),
        ("soccer:halfway=yes", "halfway=yes"),
        ("soccer:stuck=draw", "stuck=draw"),
        ("soccer:line=0/0-1/2", "line=0/0-1/2"),
        ("soccer:line=0/0-9/0", "line=0/0-9/0"),
        ("amazons:size=3x4", "size=3x4"),
        ("amazons:size=21x20", "size=21x20"),
        ("amazons:players=5", "players=5"),
        ("amazons:size=4x4,board=o1/1x", "size"),
        ("amazons:board=o2/1x", "board"),
        ("amazons:board=o1/1t", "board"),
        ("amazons:turn=x", "turn"),
    ] {
        let error = start(spec).unwrap_err().to_string();
        assert!(error.contains(named), "{spec}: {error}");
    }
}

#[test]
fn markings_that_allow_no_kick_off_are_refused() {
    let spokes = ["1/1-3/3", "1/3-3/1", "2/1-2/3", "1/2-3/2"].map(|line| format!(",line={line}"));
    assert!(start(&format!("soccer:size=4x4{}", spokes[1..].concat())).is_ok());
    let error = start(&format!("soccer:size=4x4{}", spokes.concat())).unwrap_err();
    assert!(error.to_string().contains("kick-off"), "{error}");
}

const NEARLY_A_SPEC: &str = "(soccer|amazons)(:|,)?((size=[0-9]{1,2}x[0-9]{1,2}|goals?=[0-9]|halfway|paper|players=[1-5]\
    |stuck=goal|line=[0-9]/[0-9]-[0-9]/[0-9]|board=[oxts*/0-9]{1,8}|turn=[oxts]|\\PC{1,3}),){0,2}(halfway|paper|board=o[1*]/[1*]x)";

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_accepted_reads_back_as_the_same_game(spec in NEARLY_A_SPEC) {
        if let Ok(game) = start(&spec) {
            let again = start(&game.spec()).unwrap();
            prop_assert_eq!((again.spec(), again.scene(), again.status()), (game.spec(), game.scene(), game.status()));
        }
    }
}
