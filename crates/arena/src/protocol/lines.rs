//! Lines from a program that may write anything.

use std::io::{self, BufRead, Read};

/// Holds every turn of the longest game, several times over.
pub(crate) const LONGEST_LINE: usize = 256 * 1024;

pub(crate) enum Line {
    /// Without the space around it.
    Text(String),
    /// The reader stands inside a line that is over the limit.
    TooLong,
}

/// The next line; `None` at the end of input.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
    Ok(match bytes.last() {
        None => None,
        Some(&last) if last != b'\n' && bytes.len() > LONGEST_LINE => Some(Line::TooLong),
        Some(_) => Some(Line::Text(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned())),
    })
}

/// The next line that is not blank, or what is wrong with it; `None` at the end of input.
pub(crate) fn next_command(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    loop {
        match read_line(input)? {
            None => return Ok(None),
            Some(Line::Text(text)) if text.is_empty() => {}
            Some(Line::Text(text)) => return Ok(Some(Ok(text))),
            Some(Line::TooLong) => {
                input.skip_until(b'\n')?;
                return Ok(Some(Err(format!("a line may be at most {LONGEST_LINE} bytes long"))));
            }
        }
    }
}
