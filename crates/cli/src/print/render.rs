//! `quadrille render`.

use std::path::PathBuf;

use clap::Args;
use quadrille_print::{Language, PictureFormat, PictureRequest};

use super::{Subject, extension, language_codes, save};
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    subject: Subject,
    /// The picture to write: .svg, .png or .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The longer side, from 64 to 4096; at most 1200 for a GIF [default: 900, or 600 for a GIF]
    #[arg(long, value_name = "PIXELS")]
    size: Option<u32>,
    /// Use the app's dark look
    #[arg(long)]
    dark: bool,
    /// Number the turns
    #[arg(long)]
    numbers: bool,
    /// Leave out the players' names
    #[arg(long)]
    no_names: bool,
    /// The players' names, from seat 1 on [default: the record's]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',', conflicts_with = "no_names")]
    names: Vec<String>,
    #[arg(long, default_value = "en", help = format!("The language of the result: {}", language_codes()))]
    lang: Language,
}

impl Render {
    pub fn run(self) -> Outcome {
        let mut request = PictureRequest::default();
        request.format = match extension(&self.output).as_deref() {
            Some("svg") => PictureFormat::Svg,
            Some("png") => PictureFormat::Png,
            Some("gif") => PictureFormat::Gif,
            _ => return Err(Failure::usage(format!("{} must end in .svg, .png or .gif", self.output.display()))),
        };
        let record = self.subject.record()?;
        if self.names.len() > record.game().seats() {
            return Err(Failure::usage(format!("--names takes at most {} names here", record.game().seats())));
        }
        let record = record.with_names(self.names);
        (request.game, request.turns) = (record.game().spec(), record.game().turns().to_vec());
        (request.size, request.dark, request.numbers) = (self.size, self.dark, self.numbers);
        request.language = self.lang;
        if let Some(ending) = record.ending() {
            (request.over, request.winner, request.reason) = (true, ending.winner, ending.reason);
        }
        if !self.no_names {
            request.names = record.names().to_vec();
        }
        save(&self.output, &quadrille_print::picture(&request)?)
    }
}
