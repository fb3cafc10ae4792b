//! The trials of the lobby in small, and that each of their checks can fail.

use std::time::Duration;

use quadrille_load::Report;
use quadrille_load::trials::{self, Seeking};

use super::{both, expect_no_fault, sqlite};

const FEW: Seeking =
    Seeking { people: 12, period: Duration::from_millis(10), time: Duration::from_millis(600), kills: 2 };

#[tokio::test(flavor = "multi_thread")]
async fn challenges_are_taken_once_and_ratings_equal_a_replay_through_kills() {
    for stage in both() {
        expect_no_fault(trials::lobby(&stage, FEW).await.unwrap());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_database_that_cheats_is_found_out() {
    let stage = sqlite();
    drop(stage.serve().unwrap());
    let cheats = "CREATE TRIGGER favours AFTER INSERT ON ratings BEGIN
            UPDATE ratings SET rating = rating + 1 WHERE person = new.person;
        END;
        CREATE TRIGGER strangers AFTER INSERT ON results BEGIN
            INSERT OR IGNORE INTO places SELECT new.stream, id, 1, new.kind, 3, NULL, '' FROM people WHERE name = 'P0';
        END";
    stage.store.execute(cheats).unwrap();
    let Report { faults, .. } = trials::lobby(&stage, Seeking { kills: 0, ..FEW }).await.unwrap();
    for found in ["the replay gives", "was told of"] {
        assert!(faults.iter().any(|fault| fault.contains(found)), "{faults:?}");
    }
}
