//! Where a tag, a comment or a variation ends. These read the file's own text, since what they enclose is kept as written.

use crate::rules::record::tags::is_in_name;
use crate::rules::text::{narrow, narrowed};

/// Far more than a tree keeps, so that a deep variation costs only itself.
const MAX_NESTING: usize = 1_000;

pub struct Tag {
    pub name: String,
    pub value: String,
    pub length: usize,
}

/// Reads `[Name "value"]` at the start of `text`. A value whose end is missing runs to the end of the line.
pub fn tag(text: &str) -> Option<Tag> {
    let (name, quote, rest) = tag_opening(text)?;
    let (mut symbols, mut value) = (rest.chars(), String::new());
    let after = loop {
        let before = symbols.as_str();
        match symbols.next() {
            None | Some('\n') => {
                value.truncate(value.trim_end().trim_end_matches([']', quote]).len());
                break before;
            }
            Some('\\') if symbols.as_str().starts_with(['"', '\\']) => value.extend(symbols.next()),
            Some(symbol) => {
                let closed = || skip_spaces(symbols.as_str()).strip_prefix(|c| narrow(c) == ']');
                match (symbol == quote).then(closed).flatten() {
                    Some(after) => break after,
                    None => value.push(symbol),
                }
            }
        }
    };
    Some(Tag { name: narrowed(name), value, length: text.len() - after.len() })
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|c: char| c != '\n' && c.is_whitespace())
}

/// The name, the quote that will close the value, and the text from the value on.
fn tag_opening(text: &str) -> Option<(&str, char, &str)> {
    let inside = skip_spaces(skip_spaces(text).strip_prefix(|c| narrow(c) == '[')?);
    let (name, rest) = inside.split_at(inside.find(|c| !is_in_name(c)).filter(|length| *length > 0)?);
    let mut symbols = skip_spaces(rest).chars();
    let quote = match symbols.next()? {
        '“' => '”',
        quote @ ('"' | '＂') => quote,
        _ => return None,
    };
    Some((name, quote, symbols.as_str()))
}

pub fn opens_tag(line: &str) -> bool {
    tag_opening(line).is_some()
}

/// The characters up to the next line that opens with a tag. A tag always starts a game, so no bracket can swallow it.
fn until_tag(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().take_while(|(index, symbol)| *symbol != '\n' || !opens_tag(&text[index + 1..]))
}

/// Chinese comments are full of full-width brackets, so a comment ends only in the width that it began in.
fn closing_brace(opening: char) -> char {
    if opening == '{' { '}' } else { '｝' }
}

/// The length of the comment that opens `text`, or else how far there is no end to one.
pub fn comment(text: &str) -> Result<usize, usize> {
    let (end, mut searched) = (closing_brace(text.chars().next().unwrap_or('{')), 0);
    for (index, symbol) in until_tag(text) {
        searched = index + symbol.len_utf8();
        if symbol == end {
            return Ok(searched);
        }
    }
    Err(searched)
}

/// The length of the lines that begin with `;` at the start of `text`.
pub fn line_comments(text: &str) -> usize {
    let lines = text.split_inclusive('\n').take_while(|line| line.starts_with(|c| narrow(c) == ';'));
    text[..lines.map(str::len).sum()].trim_end_matches('\n').len()
}

/// The length of the aside that opens `text`, or else where each bracket that is left open stands, and how far the
/// search went.
pub fn aside(text: &str) -> Result<usize, (Vec<usize>, usize)> {
    let (mut open, mut comment_end, mut previous, mut searched) = (Vec::new(), None, ' ', 0);
    for (index, symbol) in until_tag(text) {
        match (comment_end, narrow(symbol)) {
            (Some(end), _) => comment_end = comment_end.filter(|_| symbol != end),
            (_, '{') => comment_end = Some(closing_brace(symbol)),
            (_, ';') if previous == '\n' => comment_end = Some('\n'),
            (_, '(') if open.len() == MAX_NESTING => break,
            (_, '(') => open.push(index),
            (_, ')') if open.len() == 1 => return Ok(index + symbol.len_utf8()),
            (_, ')') => _ = open.pop(),
            _ => {}
        }
        (previous, searched) = (symbol, index + 1);
    }
    Err((open, searched))
}
