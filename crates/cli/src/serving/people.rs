//! The host's commands about people.

use std::time::{SystemTime, UNIX_EPOCH};

use clap::{Args, Subcommand};
use quadrille_server::{Moderator, PersonFound};

use super::DatabaseArgs;
use crate::failure::{Failure, Outcome};
use crate::output;

pub const EXAMPLES: &str = "\
All of these are safe while servers run, and take effect at once.

Examples:
  quadrille people find ala
  quadrille people find https://play.example.org/g/k7m2xq9hd4fw
  quadrille people rename c3vx8rnw5tya 'Player 12'
  quadrille people bar c3vx8rnw5tya --database postgres://quadrille@localhost/quadrille";

const DAY_MS: i64 = 24 * 3_600_000;

#[derive(Args)]
pub struct People {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    database: DatabaseArgs,
    /// One line of JSON for each person
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Action {
    /// List people, the last seen first
    Find {
        /// Part of a name, or the id or link of a person, a game or a shared analysis [default: everybody]
        text: Option<String>,
        /// Only those who are barred
        #[arg(long)]
        barred: bool,
    },
    /// Change a person's name, in their games too
    Rename {
        /// The person's id, or the link to their profile
        person: String,
        /// The new name
        name: String,
    },
    /// Keep a person out of challenges, lists and phrases
    Bar {
        /// The person's id, or the link to their profile
        person: String,
    },
    /// End a person's bar
    Unbar {
        /// The person's id, or the link to their profile
        person: String,
    },
}

impl People {
    pub fn run(self) -> Outcome {
        let moderator = Moderator::open(&self.database.database()?).map_err(Failure::input)?;
        let people = match &self.action {
            Action::Find { text, barred } => moderator
                .find(id_in(text.as_deref().unwrap_or_default()))
                .map(|found| found.into_iter().filter(|person| person.barred || !barred).collect()),
            Action::Rename { person, name } => moderator.rename(id_in(person), name).map(|person| vec![person]),
            Action::Bar { person } => moderator.bar(id_in(person)).map(|person| vec![person]),
            Action::Unbar { person } => moderator.unbar(id_in(person)).map(|person| vec![person]),
        };
        let people = people.map_err(Failure::input)?;
        if people.is_empty() {
            output::warn("Nobody was found.");
        }
        for person in &people {
            if self.json { output::say_json(person) } else { output::say(line(person)) }?;
        }
        Ok(())
    }
}

/// The id that a link ends with. Any other text stays as it is.
fn id_in(text: &str) -> &str {
    let path = text.split(['?', '#']).next().filter(|_| text.contains("://"));
    path.and_then(|path| path.trim_end_matches('/').rsplit('/').next()).unwrap_or(text)
}

/// The name comes last, so that it cannot pass for a mark.
fn line(person: &PersonFound) -> String {
    let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64);
    let seen = match (now_ms - person.seen_ms) / DAY_MS {
        ..=0 => "within a day".to_owned(),
        1 => "a day ago".to_owned(),
        days => format!("{days} days ago"),
    };
    let marks = [(person.barred, "barred"), (person.bot, "bot"), (person.pupil, "pupil")];
    let marks = Vec::from_iter(marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark))).join(", ");
    let name = output::printable(person.name.as_deref().unwrap_or("(no name)"));
    format!("{}  seen {seen:<14}{marks:<15}{name}", person.id)
}
