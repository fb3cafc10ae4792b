//! SGF's syntax: a tree of nodes with properties.

use quadrille_core::cursor::Cursor;
use quadrille_core::transcript::{MAX_TURNS, ReadError};
use quadrille_core::{Message, quote};

use crate::TEXTS;

/// Properties that stand only in the first node of a game.
const ROOT_ONLY: [&str; 6] = ["GM", "FF", "CA", "SZ", "EV", "PB"];

pub(super) struct Property {
    pub(super) name: String,
    pub(super) values: Vec<String>,
    pub(super) line: usize,
}

impl Property {
    pub(super) fn refuse(&self, key: &str, value: &str) -> ReadError {
        ReadError::at(self.line, TEXTS.say(key).with("text", quote(value)).with("name", &*self.name))
    }
}

#[derive(Default)]
pub(super) struct Node {
    pub(super) properties: Vec<Property>,
    pub(super) children: Vec<usize>,
}

impl Node {
    pub(super) fn get(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }
}

/// Whether a `(` opens a game or a variation.
pub(crate) fn starts_tree(mut cursor: Cursor) -> bool {
    let has_node = take_opening(&mut cursor);
    let name = cursor.take_while(|character| character.is_ascii_alphabetic());
    cursor.skip_blanks();
    has_node && if name.is_empty() { matches!(cursor.peek(), Some(';' | '(' | ')') | None) } else { cursor.eat("[") }
}

/// Whether a `(` opens a game, and not a variation.
pub(crate) fn starts_game(mut cursor: Cursor) -> bool {
    take_opening(&mut cursor);
    ROOT_ONLY.iter().any(|name| cursor.eat(name) && cursor.eat("["))
}

/// Takes `(;`, and says whether the semicolon was there.
fn take_opening(cursor: &mut Cursor) -> bool {
    cursor.eat("(");
    cursor.skip_blanks();
    let has_node = cursor.eat(";");
    cursor.skip_blanks();
    has_node
}

/// The encoding that `CA` names, if the text starts with an SGF game or its title.
pub(crate) fn encoding(bytes: &[u8]) -> Option<&[u8]> {
    let (title, game) = bytes.split_at(bytes.iter().position(|&byte| byte == b';')?);
    let is_sgf = title.trim_ascii_end().ends_with(b"(") && !title.contains(&b'[') && !title.contains(&b'{');
    let mut properties = game.split(|&byte| byte == b']').take_while(|_| is_sgf).filter_map(|property| {
        let (name, value) = property.split_at(property.iter().position(|&byte| byte == b'[')?);
        Some((name.strip_prefix(b";").unwrap_or(name).trim_ascii(), &value[1..]))
    });
    properties.find(|(name, _)| name.eq_ignore_ascii_case(b"CA")).map(|(_, label)| label)
}

/// Takes one game's nodes, the root first. After an error it still finds the game's end.
///
/// The tree is a list, so that no depth of nesting can overflow the stack.
pub(super) fn take_tree(cursor: &mut Cursor) -> Result<Vec<Node>, ReadError> {
    let first_line = cursor.line;
    let mut nodes: Vec<Node> = Vec::new();
    let mut forks: Vec<Option<usize>> = Vec::new();
    let (mut current, mut error) = (None, None);
    let mut fail = |line, reason: Message| _ = error.get_or_insert(ReadError::at(line, reason));
    loop {
        cursor.skip_blanks();
        let line = cursor.line;
        match cursor.peek() {
            Some('(') if forks.is_empty() || !starts_game(*cursor) => {
                cursor.take_character();
                forks.push(current);
                if forks.len() == MAX_TURNS {
                    fail(line, TEXTS.say("record-sgf-deep").with("most", MAX_TURNS));
                }
            }
            None | Some('(') => {
                fail(first_line, TEXTS.say("record-open-game"));
                break;
            }
            Some(')') => {
                cursor.take_character();
                current = forks.pop().flatten();
                if forks.is_empty() {
                    break;
                }
            }
            Some(';') => {
                cursor.take_character();
                let index = nodes.len();
                current.inspect(|&parent: &usize| nodes[parent].children.push(index));
                nodes.push(Node::default());
                current = Some(index);
            }
            Some(_) => match (take_property(cursor), current) {
                (Ok(property), Some(node)) if nodes[node].children.is_empty() => nodes[node].properties.push(property),
                (Ok(property), _) => fail(line, TEXTS.say("record-no-node").with("name", property.name)),
                (Err(reason), _) => fail(line, reason),
            },
        }
    }
    error.map_or(Ok(nodes), Err)
}

fn take_property(cursor: &mut Cursor) -> Result<Property, Message> {
    let (start, line) = (*cursor, cursor.line);
    let written = cursor.take_while(|character| character.is_ascii_alphabetic());
    // Old files spell names out, as in AddBlack, and only the capitals count.
    let name = match written.len() {
        0..=2 => written.to_ascii_uppercase(),
        _ => written.chars().filter(char::is_ascii_uppercase).collect(),
    };
    let mut values = Vec::new();
    cursor.skip_blanks();
    while !name.is_empty() && cursor.rest.starts_with('[') {
        let unclosed = || TEXTS.say("record-open-value").with("name", name.as_str());
        values.push(take_value(cursor, &name).ok_or_else(unclosed)?);
        cursor.skip_blanks();
    }
    if values.is_empty() {
        if written.is_empty() {
            cursor.take_character();
        }
        cursor.take_while(|character| !" \n;()".contains(character));
        return Err(TEXTS.say("record-no-property").with("text", quote(cursor.since(start).trim())));
    }
    Ok(Property { name, values, line })
}

fn take_value(cursor: &mut Cursor, name: &str) -> Option<String> {
    let mut value = String::new();
    cursor.take_character();
    loop {
        // A move that was cut off must not swallow the next game.
        if matches!(name, "B" | "W" | "AB" | "AW" | "AA") && cursor.rest.starts_with(['(', ')', ';']) {
            return None;
        }
        match cursor.take_character()? {
            '\\' => value.extend(cursor.take_character().filter(|&escaped| escaped != '\n')),
            // PlayStrategy leaves the brackets of a FEN's pocket unescaped.
            ']' if name == "IP" && value.contains('[') && !value.contains(']') => value.push(']'),
            ']' => return Some(value),
            character => value.push(character),
        }
    }
}
