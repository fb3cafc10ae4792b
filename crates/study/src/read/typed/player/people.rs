//! What a list's own words say about the players: their names above a table, and who won.

use quadrille_games::{Reason, Seat};

use super::super::token::Certainty::Possible;
use super::super::token::{Kind, Line, Token, first};
use super::super::vocabulary::{I_RESIGN, MEASURES, NUMBERED, RESIGNS, WINS, includes};
use super::Player;
use quadrille_games::transcript::Ending;

impl<'text> Player<'_, 'text> {
    /// The names over a table's columns, if its first row has a turn for each.
    pub(super) fn names_above(&self, heading: &Line<'text>, row: &Line) -> Option<Vec<String>> {
        let (heading, row, seats) = (self.page.of(heading), self.page.of(row), self.page.seats);
        let is_numbered = first(row)?.is_number();
        let parts = |sign: &char| [heading, row].iter().all(|line| line.iter().any(|it| it.kind == Kind::Break(*sign)));
        // A comma alone may be a title's.
        let sign = ['\t', '|', ';', ','].into_iter().find(parts).filter(|&sign| sign != ',' || is_numbered)?;
        let is_name = |cell: &&[Token]| !cell.iter().any(|word| word.is_among(MEASURES));
        let cells = heading.split(|token| token.kind == Kind::Break(sign)).filter(is_name);
        let mut names: Vec<_> = cells.filter_map(|cell| Some(cell.first()?.through(cell.last()?))).collect();
        if is_numbered && names.len() == seats + 1 {
            names.remove(0);
        }
        let are_names = names.iter().all(|name| name.contains(char::is_alphabetic) && !includes(NUMBERED, name));
        let fits = names.len() == seats && row.iter().filter(|token| token.is_turn(Possible)).count() == seats;
        (are_names && fits).then(|| names.into_iter().map(str::to_owned).collect())
    }

    /// Whether the last two lines each had a name and many turns, so that each may be one player's.
    pub(super) fn has_a_row_for_each_player(&self) -> bool {
        let row = |line: &&Line| {
            let tokens = self.page.of(line);
            let mut name = tokens.iter().take_while(|token| !token.is_turn(Possible));
            let is_name = first(tokens).is_some_and(|token| token.kind == Kind::Word)
                && !name.any(|token| token.text().contains(char::is_numeric));
            is_name.then(|| tokens.iter().filter(|token| token.is_turn(Possible)).count())
        };
        // A row of move numbers may stand above them.
        match self.rows.iter().map(row).collect::<Vec<_>>()[..] {
            [Some(upper), Some(lower)] | [_, Some(upper), Some(lower)] => upper > 2 && upper.wrapping_sub(lower) <= 1,
            _ => false,
        }
    }
}

/// The result that a remark plainly gives: `Ola resigned`, `Ala won`, or Ola's own `I resign`.
pub(super) fn ending_in(remark: &str, speaker: Option<&str>, names: &[String]) -> Option<Ending> {
    let said = remark.rsplit(':').next()?.trim_matches(|sign| " .!()".contains(sign)).to_lowercase();
    let said = said.strip_suffix(" się").unwrap_or(&said);
    let [_, _] = names else { return None };
    names.iter().enumerate().filter(|(_, name)| !name.is_empty()).find_map(|(index, name)| {
        let seat = Seat::from_index(index);
        let verb = said.strip_prefix(&name.to_lowercase()).and_then(|rest| rest.strip_prefix(' ')).unwrap_or_default();
        if includes(RESIGNS, verb) || speaker == Some(name) && includes(I_RESIGN, said.trim_start_matches("i ")) {
            Some(Ending { winner: Some(seat.opponent()), reason: Some(Reason::Resign) })
        } else {
            includes(WINS, verb).then_some(Ending { winner: Some(seat), reason: None })
        }
    })
}
