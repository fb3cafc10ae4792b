//! What is each game's own: its network's shape and file, and how its searches become samples.

pub mod amazons;
pub mod soccer;

use anyhow::Result;
use quadrille_games::{Rules, Spec};

fn start<R: Rules>(spec: &str) -> Result<R> {
    Ok(R::from_spec(&Spec::parse(spec)?)?)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use clap::{Args, Command};
    use fastrand::Rng;

    use super::amazons::AmazonsTrainee;
    use super::soccer::SoccerTrainee;
    use crate::network::Network;
    use crate::trainee::Trainee;

    /// Takes a shipped file into floating point and writes it over `blank`.
    fn comes_back_unchanged<T: Trainee>(file: &str, blank: impl Fn(&T::Weights) -> T::Weights) {
        let bytes = std::fs::read(format!("{}/../../games/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let (shipped, mut rng) = (Arc::new(T::from_bytes(&bytes).unwrap()), Rng::with_seed(1));
        let trainee = T::from_arg_matches(&<T as Args>::augment_args(Command::new("")).get_matches_from([""])).unwrap();
        let samples = trainee.play(&shipped, 100, &mut rng).unwrap();
        let mut written = blank(&shipped);
        for number in 0..T::NETWORKS {
            // A network that this game has no samples for borrows those of one with its shape.
            let fitting = samples.iter().filter(|(other, _)| T::shape(*other) == T::shape(number));
            let samples = Vec::from_iter(fitting.map(|(_, sample)| sample));
            let mut network = Network::new(T::shape(number), &samples, &mut rng);
            T::import(&shipped, number, &mut network);
            T::export(&network, number, &mut written);
        }
        assert!(T::to_bytes(&written) == bytes, "{file}");
    }

    #[test]
    fn the_soccer_networks_come_back_unchanged() {
        for name in ["standard", "match", "window"] {
            comes_back_unchanged::<SoccerTrainee>(&format!("soccer/networks/{name}.bin"), |_| {
                SoccerTrainee::untrained()
            });
        }
    }

    #[test]
    fn the_amazons_weights_come_back_unchanged() {
        comes_back_unchanged::<AmazonsTrainee>("amazons/networks/amazons.bin", |shipped| {
            // Only calibration writes the doubt.
            let mut blank = AmazonsTrainee::untrained();
            blank.models.iter_mut().zip(shipped.models.iter()).for_each(|(blank, model)| blank.doubt = model.doubt);
            blank
        });
    }
}
