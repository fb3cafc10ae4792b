//! A short cut for the lists that programs write, of which big files are made: numbered turns and a result.

use quadrille_games::cursor::Cursor;
use quadrille_games::transcript::{Builder, read_points};

use super::{Played, Setting};
use crate::read::tags::starts_quoted_tag;

/// Takes a list in which the passes would find nothing to settle and nothing wrong. Any other is left to them.
pub(super) fn read(cursor: &mut Cursor, setting: Setting) -> Option<Played> {
    let game = setting.named.filter(|game| setting.tagged && game.kind().notation().is_some())?;
    let (mut builder, seats) = (Builder::new(game.clone()), game.seats());
    let mut ahead = *cursor;
    let mut word = take_word(&mut ahead)?;
    while word != "*" && !(word.contains('-') && read_points(word).is_some()) {
        let plies = builder.plies();
        if plies % seats == 0 {
            word.strip_suffix('.')?.parse().ok().filter(|number: &usize| *number == plies / seats + 1)?;
            word = take_word(&mut ahead)?;
        }
        builder.play(word, word, ahead.line).ok()?;
        builder.game().turns().last().filter(|standard| *standard == word)?;
        word = take_word(&mut ahead)?;
    }
    let closing = Some((word.to_owned(), ahead.line));
    ahead.skip_blanks();
    (ahead.rest.is_empty() || starts_quoted_tag(ahead)).then(|| {
        *cursor = ahead;
        Played { turns: builder.plies(), builder: Some(builder), closing, ..Played::default() }
    })
}

/// Takes one space or line break, if there is one, and the word after it.
fn take_word<'text>(cursor: &mut Cursor<'text>) -> Option<&'text str> {
    cursor.take(usize::from(cursor.rest.starts_with([' ', '\n'])));
    let length = cursor.rest.bytes().take_while(u8::is_ascii_graphic).count();
    let is_whole = matches!(cursor.rest.as_bytes().get(length), None | Some(b' ' | b'\n'));
    (length > 0 && is_whole).then(|| cursor.take(length))
}
