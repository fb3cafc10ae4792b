//! `quadrille sheet`.

use std::path::PathBuf;

use clap::Args;
use quadrille_print::{Boards, Language, Paper, SheetRequest};

use super::{Subject, extension, save};
use crate::failure::{Failure, Outcome};

#[derive(Args)]
pub struct Sheet {
    #[command(flatten)]
    subject: Subject,
    /// The PDF to write
    #[arg(short, long, value_name = "OUT.pdf")]
    output: PathBuf,
    /// The size of the paper
    #[arg(long, value_name = "a4|letter", default_value = "a4")]
    page: Paper,
    /// The sheet's language
    #[arg(long, value_name = "en|hu|uk|pl", default_value = "en")]
    lang: Language,
    #[command(flatten, next_help_heading = "Blank boards")]
    boards: BoardArgs,
}

#[derive(Args)]
#[group(id = "boards", conflicts_with_all = ["after", "game"])]
struct BoardArgs {
    /// Boards on the page [default: a few roomy ones, or with --grid as many as fit]
    #[arg(long, value_name = "N")]
    per_page: Option<u32>,
    /// The side of a square, from 5 to 30 [default: the largest that fits]
    #[arg(long, value_name = "MM")]
    grid: Option<u32>,
    /// Leave out the rules box
    #[arg(long)]
    no_rules: bool,
    /// Leave out the score table
    #[arg(long)]
    no_score: bool,
    /// For play with counters: do not switch Amazons to the paper game
    #[arg(long)]
    counters: bool,
}

impl Sheet {
    pub fn run(self) -> Outcome {
        if extension(&self.output).is_some_and(|extension| extension != "pdf") {
            return Err(Failure::usage(format!("a sheet is a PDF, so {} must end in .pdf", self.output.display())));
        }
        let record = self.subject.record()?;
        let mut request = SheetRequest::default();
        (request.game, request.paper, request.language) = (record.game().spec(), self.page, self.lang);
        request.boards = Some(self.boards.request());
        save(&self.output, &quadrille_print::sheet(&request)?.pdf())
    }
}

impl BoardArgs {
    fn request(&self) -> Boards {
        let mut boards = Boards::default();
        (boards.per_page, boards.grid_mm) = (self.per_page, self.grid);
        (boards.rules, boards.score, boards.pen) = (!self.no_rules, !self.no_score, !self.counters);
        boards
    }
}
