//! The files of Chinese contests: a header, then a list of turns.

use quadrille_core::cursor::Cursor;

/// Takes `#[AM][first][second][result][time and place][event];` and gives it as tags.
pub(super) fn take_header(cursor: &mut Cursor) -> Vec<(&'static str, String)> {
    cursor.take_while(|character| character != ']');
    cursor.eat("]");
    let mut names = ["White", "Black", "Result", "Site", "Event"].into_iter();
    let (mut tags, mut remarks) = (Vec::new(), Vec::new());
    loop {
        cursor.skip_spaces();
        if !cursor.eat("[") {
            break;
        }
        let value = cursor.take_while(|character| character != ']' && character != '\n').trim();
        cursor.eat("]");
        match (names.next(), value) {
            (Some("Result"), "先手胜") => tags.push(("Result", "1-0".to_owned())),
            (Some("Result"), "后手胜") => tags.push(("Result", "0-1".to_owned())),
            (Some("Result") | None, _) => remarks.push(value),
            (Some(name), _) => tags.push((name, value.to_owned())),
        }
    }
    let is_remark = |character| character != ';' && character != '\n';
    remarks.push(cursor.take_while(is_remark).trim());
    cursor.eat(";");
    remarks.retain(|remark| !remark.is_empty());
    tags.extend((!remarks.is_empty()).then(|| ("Remark", remarks.join(" / "))));
    tags
}
