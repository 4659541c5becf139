//! The tokeniser. It matches a folded copy of the text, and keeps step in the original for what must stay as written.

use std::rc::Rc;

use super::{Dialect, Kind, brackets, vocabulary};
use crate::rules::record::Stated;
use crate::rules::record::result::reason_in;
use crate::rules::text::narrow;

/// How far to look along a line to tell what a sign near its start means.
const LOOKAHEAD: usize = 16;
/// More than a refusal quotes.
const LONGEST_WORD: usize = 160;

pub struct Source<'a> {
    original: &'a str,
    plain: String,
    pub dialect: &'a Dialect,
}

/// One place, in both copies.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Offset {
    original: usize,
    plain: usize,
}

impl<'a> Source<'a> {
    pub fn new(original: &'a str, dialect: &'a Dialect) -> Self {
        Self { original, plain: original.chars().map(vocabulary::fold).collect(), dialect }
    }

    pub fn plain(&self) -> &str {
        &self.plain
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens::new(self, Offset::default(), Offset { original: self.original.len(), plain: self.plain.len() })
    }

    fn after_plain(&self, from: Offset, plain: usize) -> Offset {
        let original = from.original + as_many(&self.plain[from.plain..plain], &self.original[from.original..]);
        Offset { original, plain }
    }

    fn after_original(&self, from: Offset, length: usize) -> Offset {
        let passed = &self.original[from.original..][..length];
        Offset { original: from.original + length, plain: from.plain + as_many(passed, &self.plain[from.plain..]) }
    }
}

/// The length in `text` of as many characters as `passed` has.
fn as_many(passed: &str, text: &str) -> usize {
    passed.chars().zip(text.chars()).map(|(_, symbol)| symbol.len_utf8()).sum()
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub source: &'a Source<'a>,
    pub start: Offset,
    pub end: Offset,
}

impl<'a> Token<'a> {
    pub fn text(&self) -> &'a str {
        &self.source.original[self.start.original..self.end.original]
    }

    pub fn plain(&self) -> &'a str {
        &self.source.plain[self.start.plain..self.end.plain]
    }

    pub fn is_move(&self) -> bool {
        self.kind == Kind::Move
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Slip | Kind::QuotedPosition)
    }

    pub fn number(&self) -> Option<u16> {
        if let Kind::Number { value, .. } = self.kind { Some(value) } else { None }
    }

    /// Whether nothing stands between it and `next`.
    pub fn touches(&self, next: &Token) -> bool {
        self.end == next.start
    }

    pub fn with(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// With any punctuation that closes it.
    pub fn with_stop(self) -> Self {
        let rest = &self.source.plain[self.end.plain..];
        let after = rest.trim_start_matches(['.', '。', ':', '"', '”', '」', '】', ']', '…']);
        Self { end: self.source.after_plain(self.end, self.end.plain + rest.len() - after.len()), ..self }
    }

    /// On to the next space or comma, whatever the tokeniser made of that.
    pub fn whole_word(self) -> Self {
        let rest = &self.source.plain[self.start.plain..];
        let rest = &rest[..rest.floor_char_boundary(LONGEST_WORD)];
        let word = rest.split([' ', '\n', ',', ';', '、', '。', '!', '?']).next().unwrap_or_default();
        Self { end: self.source.after_plain(self.start, self.start.plain + word.len()), ..self }
    }

    pub fn clipped(self, end: Offset) -> Self {
        Self { end: if end < self.end { end } else { self.end }, ..self }
    }

    /// Its own text, tokenised afresh.
    pub fn parts(&self) -> Tokens<'a> {
        Tokens::new(self.source, self.start, self.end)
    }

    /// The same, with every round bracket as a token.
    pub fn parts_and_brackets(&self) -> Tokens<'a> {
        Tokens { shows_brackets: true, ..self.parts() }
    }

    /// A move as its referee reads it.
    pub fn spelt(&self) -> String {
        let symbols = self.text().chars().map(narrow).filter(|c| !matches!(vocabulary::fold(*c), ' ' | '\n'));
        (self.source.dialect.spell)(&symbols.collect::<String>())
    }

    /// A result, with the reason that `remark` gives for it.
    pub fn stated_by(&self, remark: &str) -> Option<Stated> {
        let Kind::Result(score) = self.kind else { return None };
        Some(Stated { score, reason: reason_in(remark.split_once('+').map_or(remark, |(_, how)| how)) })
    }

    /// What a comment or an aside says, without its brackets or the `;` of each line.
    pub fn content(&self) -> String {
        fn inside(text: &str, is_closed: bool) -> &str {
            let mut symbols = text.chars();
            symbols.next();
            is_closed.then(|| symbols.next_back());
            symbols.as_str()
        }
        if !self.plain().starts_with(';') {
            return inside(self.text(), true).into();
        }
        itertools::join(self.text().split('\n').map(|line| inside(line, false)).map(unindented), "\n")
    }
}

fn unindented(line: &str) -> &str {
    line.strip_prefix(' ').unwrap_or(line)
}

/// Everything but gaps. The work is linear: what a search for a closing bracket learns is remembered.
#[derive(Clone)]
pub struct Tokens<'a> {
    source: &'a Source<'a>,
    at: Offset,
    end: Offset,
    previous: Kind,
    shows_brackets: bool,
    /// A look ahead takes signs at face value, so that it never needs one of its own.
    is_looking_ahead: bool,
    /// The end of a word that is known to be all moves.
    sound_until: usize,
    /// For each width of brace.
    no_comment_until: [usize; 2],
    /// What the last search that failed passed: the brackets left open, in order, and its end.
    open_brackets: Rc<[usize]>,
    searched_until: usize,
    no_aside_until: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        while self.at < self.end {
            let token = self.refine(self.raw(self.at));
            self.at = token.end;
            if token.kind != Kind::Gap {
                self.previous = token.kind;
                return Some(token);
            }
        }
        None
    }
}

impl<'a> Tokens<'a> {
    fn new(source: &'a Source<'a>, at: Offset, end: Offset) -> Self {
        Self {
            source,
            at,
            end,
            previous: Kind::LineEnd,
            shows_brackets: false,
            is_looking_ahead: false,
            sound_until: 0,
            no_comment_until: [0; 2],
            open_brackets: Rc::default(),
            searched_until: 0,
            no_aside_until: 0,
        }
    }

    fn plain_from(&self, start: Offset) -> &'a str {
        &self.source.plain[start.plain..self.end.plain]
    }

    fn original_from(&self, start: Offset) -> &'a str {
        &self.source.original[start.original..self.end.original]
    }

    /// What the patterns alone make of the text at `start`. A character that none matches is a word or a gap.
    fn raw(&self, start: Offset) -> Token<'a> {
        let Source { plain, dialect, .. } = self.source;
        let (kind, end) = dialect.find(plain, start.plain..self.end.plain).unwrap_or_else(|| {
            let symbol = self.plain_from(start).chars().next();
            let kind = if symbol.is_some_and(char::is_alphanumeric) { Kind::Word } else { Kind::Gap };
            (kind, start.plain + symbol.map_or(0, char::len_utf8))
        });
        Token { kind, source: self.source, start, end: self.source.after_plain(start, end) }
    }

    fn spanning(&self, token: Token<'a>, kind: Kind, length: usize) -> Token<'a> {
        Token { kind, end: self.source.after_original(token.start, length), ..token }
    }

    /// The rest of the line after `token`.
    fn ahead(&self, token: Token) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let ahead = Self { at: token.end, is_looking_ahead: true, ..self.clone() };
        ahead.take_while(|token| !matches!(token.kind, Kind::LineEnd | Kind::BlankLine)).take(LOOKAHEAD)
    }

    fn refine(&mut self, token: Token<'a>) -> Token<'a> {
        let follows_word = matches!(self.previous, Kind::Word | Kind::Slip);
        match token.kind {
            Kind::Move => self.whole_move(token),
            Kind::Number { .. } => {
                let is_resumed = token.plain().contains('…') || token.plain().matches('.').nth(1).is_some();
                token.with(Kind::Number { value: vocabulary::number_in(token.plain()), is_resumed })
            }
            // The first characters of a longer word.
            Kind::Result(_) | Kind::Label(_) if self.runs_on(token) => self.word(token),
            Kind::Word => self.word(token),
            Kind::Position if follows_word => token.with(Kind::QuotedPosition),
            _ if self.is_looking_ahead => token,
            Kind::Tag => match brackets::tag(self.original_from(token.start)) {
                Some(tag) => self.spanning(token, Kind::Tag, tag.length),
                None => token.with(Kind::Word),
            },
            Kind::Header(_) if follows_word => token.with(Kind::Word),
            Kind::Header(tag) => self.header(token, tag),
            Kind::Comment => self.comment(token),
            Kind::Open if !self.shows_brackets => self.aside(token),
            Kind::Close if !self.shows_brackets => token.with(Kind::Gap),
            Kind::Semicolon => self.semicolon(token),
            _ => token,
        }
    }

    fn runs_on(&self, token: Token) -> bool {
        let is_latin = |symbol: char| symbol.is_ascii_alphabetic();
        let rest = self.plain_from(token.end);
        match token.plain().chars().next_back() {
            Some(last) if last.is_ascii() => is_latin(last) && rest.starts_with(|c: char| c.is_ascii_alphanumeric()),
            _ => rest.starts_with(char::is_alphabetic) && self.raw(token.end).kind == Kind::Word,
        }
    }

    /// Chinese has no spaces, so its word runs to the next character that means something.
    fn word(&self, mut token: Token<'a>) -> Token<'a> {
        while self.plain_from(token.end).starts_with(char::is_alphanumeric) {
            match self.raw(token.end) {
                next if next.kind == Kind::Word => token.end = next.end,
                _ => break,
            }
        }
        token.with(Kind::Word)
    }

    /// In Latin letters, a move counts only if its whole word is moves: `h8i9` and `h8-i9`, but not `h2e22` or `d2-`.
    fn whole_move(&mut self, token: Token<'a>) -> Token<'a> {
        let mut last = token;
        while last.end.plain > self.sound_until && last.plain().is_ascii() {
            let next = match self.plain_from(last.end).as_bytes() {
                [b'-', b'+' | b'/' | b'-' | b'>', ..] => break,
                [b'-', ..] => self.raw(self.source.after_plain(last.end, last.end.plain + 1)),
                [next, ..] if next.is_ascii_alphanumeric() => self.raw(last.end),
                _ => break,
            };
            if !next.is_move() {
                return Token { kind: Kind::Slip, start: token.start, ..last.whole_word().clipped(self.end) };
            }
            last = next;
        }
        self.sound_until = self.sound_until.max(last.end.plain);
        token
    }

    /// The value runs to the end of the line, or to the next header, position or first move number on it.
    fn header(&self, name: Token<'a>, tag: &'static str) -> Token<'a> {
        let ahead: Vec<_> = self.ahead(name).take_while(|token| !matches!(token.kind, Kind::Header(_))).collect();
        let is_play = ahead.first().is_some_and(Token::is_move) && !ahead.iter().any(Token::is_word);
        if let Some(seat) = self.source.dialect.seat_named(tag).filter(|_| is_play) {
            return name.with(Kind::Label(seat));
        }
        let (mut end, mut last_word) = (name.end, name.end);
        while end < self.end {
            let next = self.raw(end);
            let opens_play =
                || vocabulary::number_in(next.plain()) == 1 && self.ahead(next).next().is_some_and(|it| it.is_move());
            match next.kind {
                Kind::LineEnd | Kind::BlankLine => break,
                Kind::Header(_) if last_word < end => break,
                Kind::Position => return Token { start: name.end, end: last_word, ..name },
                Kind::Number { .. } if opens_play() => break,
                Kind::Gap | Kind::Semicolon => end = next.end,
                _ => (end, last_word) = (next.end, next.end),
            }
        }
        Token { start: name.end, end, ..name }
    }

    fn comment(&mut self, brace: Token<'a>) -> Token<'a> {
        let width = usize::from(brace.text() != "{");
        if brace.start.original >= self.no_comment_until[width] {
            match brackets::comment(self.original_from(brace.start)) {
                Ok(length) => return self.spanning(brace, Kind::Comment, length),
                Err(searched) => self.no_comment_until[width] = brace.start.original + searched,
            }
        }
        brace.with(Kind::Unclosed)
    }

    fn aside(&mut self, bracket: Token<'a>) -> Token<'a> {
        let start = bracket.start.original;
        if start >= self.no_aside_until && self.open_brackets.binary_search(&start).is_err() {
            match brackets::aside(self.original_from(bracket.start)) {
                Ok(length) => return self.spanning(bracket, Kind::Aside, length),
                // The last search took this bracket for part of a comment, so it says nothing of the rest.
                Err(_) if start < self.searched_until => self.no_aside_until = self.searched_until,
                Err((open, searched)) => {
                    self.open_brackets = open.iter().map(|index| start + index).collect();
                    self.searched_until = start + searched;
                }
            }
        }
        bracket.with(Kind::Unclosed)
    }

    /// In PGN it opens a comment, and in a list it parts the moves.
    fn semicolon(&self, sign: Token<'a>) -> Token<'a> {
        let (before, rest) = (&self.source.plain[..sign.start.plain], self.original_from(sign.start));
        if before.is_empty() || before.ends_with('\n') {
            return self.spanning(sign, Kind::Comment, brackets::line_comments(rest));
        }
        let (opens_play, is_glued) =
            (self.ahead(sign).next().is_none_or(|next| !next.is_word()), !before.ends_with(' '));
        let is_in_list = || {
            let ahead: Vec<_> = self.ahead(sign).collect();
            let item = ahead.split(|token| token.kind == Kind::Semicolon).next().unwrap_or_default();
            (ahead.iter().any(Token::is_move) && (is_glued || item.len() < ahead.len()))
                || !item.iter().any(Token::is_word)
        };
        if sign.text() != ";" || (opens_play && is_glued) || is_in_list() {
            return sign.with(Kind::Gap);
        }
        // As prose, a comment that opens with a move is reported.
        self.spanning(sign, if opens_play { Kind::Word } else { Kind::Comment }, rest.find('\n').unwrap_or(rest.len()))
    }
}
