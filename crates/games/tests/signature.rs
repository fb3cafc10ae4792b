//! A change that should not alter play is seen not to. One that should needs a match, and a new number here.

#[test]
fn the_engines_play_as_they_did() {
    assert_eq!(quadrille_games::signature(), 338_265);
}
