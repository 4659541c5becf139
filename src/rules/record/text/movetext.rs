//! From one game's tokens to its draft.

use itertools::Itertools;

use super::games::MAX_TOKENS;
use super::tokens::{Token, Tokens};
use super::vocabulary::fold;
use super::{Kind, Source, brackets, rounds};
use crate::rules::record::result::reason_in;
use crate::rules::record::tags::MAX_TAGS;
use crate::rules::record::{Cursor, Draft, Fault, Score, Side, Stated, Warning};
use crate::rules::text::narrowed;
use crate::rules::{Excerpt, Seat};

/// A draft whose position is as written, and whose rules are for its game to settle.
#[derive(Default)]
pub struct Game {
    pub draft: Draft,
    /// The first line of prose above the moves.
    pub heading: String,
    /// Whether the choices of colour left each player with the other's.
    pub is_swapped: bool,
}

pub fn game(tokens: &[Token]) -> Game {
    let mut game = Game::default();
    let opening = tokens.iter().position(|token| token.is_move() || token.number().is_some()).unwrap_or(tokens.len());
    let (head, body) = tokens.split_at(opening);
    head.iter().for_each(|token| game.read_outside(*token, Cursor::START));
    let body = rounds::recover(body, &mut game.draft);
    let is_play = |token: &Token| token.is_move() || token.kind == Kind::Prose { is_inline: true };
    let (play, tail) = body.split_at(body.iter().rposition(is_play).map_or(0, |last| last + 1));
    let label = head.last().and_then(|token| if let Kind::Label(seat) = token.kind { Some(seat) } else { None });
    let mut line = Line { label, ..Line::default() };
    play.iter().for_each(|token| line.read(*token, &mut game.draft));
    for token in tail {
        match token.kind {
            Kind::Aside => line.read(*token, &mut game.draft),
            _ => game.read_outside(*token, line.cursor),
        }
    }
    if let Some(word) = tokens.iter().find_map(foreign_move).filter(|_| play.is_empty()) {
        game.draft.play(Cursor::START, word, None);
    }
    game.is_swapped = play.iter().filter(|token| token.kind == Kind::Choice).count() % 2 == 1;
    game.read_tags(tokens[0].source);
    game
}

/// The first move of a numbered list in another game's notation. The referee refuses it by name.
fn foreign_move<'a>(token: &Token<'a>) -> Option<&'a str> {
    let list = token.text().trim_start().strip_prefix("1.").filter(|list| list.contains(" 2."))?;
    let word = list.split_whitespace().next().filter(|word| word.contains(|sign: char| sign.is_ascii_digit()));
    word.filter(|_| matches!(token.kind, Kind::Prose { .. }))
}

impl Game {
    /// A token before the first move or after the last.
    fn read_outside(&mut self, token: Token, cursor: Cursor) {
        let (has_result, draft) = (!self.draft.results.is_empty(), &mut self.draft);
        match token.kind {
            Kind::Tag | Kind::Header(_) if draft.tags.len() == MAX_TAGS => {
                draft.spoil(cursor, Fault::TooManyTags { limit: MAX_TAGS });
            }
            Kind::Tag => {
                draft.tags.extend(brackets::tag(token.text()).map(|tag| (usual_name(tag.name, token), tag.value)))
            }
            Kind::Header(name) if draft.tag(name).is_some() => draft.skip(token.text()),
            Kind::Header(name) => draft.add_tag(name, header_value(token.text())),
            Kind::Position | Kind::QuotedPosition if cursor == Cursor::START => {
                draft.setup.position = Some(narrowed(token.text()));
            }
            // What comes after the moves outranks what comes before them.
            Kind::Result(_) => draft.results.splice(0..0, token.stated_by(token.plain())).for_each(drop),
            Kind::Prose { .. } => {
                if cursor == Cursor::START && self.heading.is_empty() {
                    self.heading = token.plain().into();
                }
                draft.skip(token.text());
            }
            // With no move before it, it is only punctuation.
            Kind::Mark if cursor == Cursor::START || has_result => {}
            Kind::Comment if cursor == Cursor::START && holds_position(token) => {
                Line::default().keep_as_comment(&token.content(), draft);
            }
            _ => Line { cursor, ..Line::default() }.read(token, draft),
        }
    }

    fn read_tags(&mut self, source: &Source) {
        let draft = &mut self.draft;
        if let Some(tagged) = draft.tag("FEN").map(narrowed) {
            let other = draft.setup.position.take().filter(|bare| *bare != tagged);
            draft.skip(&other.unwrap_or_default());
            draft.setup.position = Some(tagged);
        }
        if let Some(result) = draft.tag("Result").map(String::from) {
            draft.state_result(source.dialect, &result);
        }
        // A bare "resigns" does not say who, so beside a result that does it gives only the reason.
        let is_bare = |stated: &Stated| stated.score == Score::Loss(Side::Mover);
        let mut reason = draft.tag("Termination").and_then(reason_in);
        if draft.results.iter().any(|stated| matches!(stated.score, Score::Win(_) | Score::Loss(_)) && !is_bare(stated))
        {
            reason = draft
                .results
                .extract_if(.., |stated| is_bare(stated))
                .fold(reason, |reason, bare| reason.or(bare.reason));
        }
        draft.results.iter_mut().for_each(|stated| stated.reason = stated.reason.or(reason));
    }
}

fn holds_position(comment: Token) -> bool {
    let content = comment.content();
    Source::new(&content, comment.source.dialect)
        .tokens()
        .any(|it| matches!(it.kind, Kind::Position | Kind::QuotedPosition))
}

/// `Red` for `红方`.
fn usual_name(name: String, token: Token) -> String {
    if name.is_ascii() {
        return name;
    }
    let header: String = name.chars().map(fold).chain([':']).collect();
    match token.source.dialect.find(&header, 0..header.len()) {
        Some((Kind::Header(usual), end)) if end == header.len() => usual.into(),
        _ => name,
    }
}

/// Without what parts it from the next header, or closes `[Red Ann]`.
fn header_value(text: &str) -> &str {
    let value = text.trim().trim_end_matches([',', '，', ';', '；', '|', '。']).trim();
    value.strip_suffix(']').filter(|inside| !inside.contains('[')).unwrap_or(value)
}

/// The main line or a variation, as far as it has been read.
#[derive(Clone, Copy, Default)]
struct Line {
    cursor: Cursor,
    /// The last move number, and the place where its round began if the text showed that.
    round: Option<(u16, Option<Cursor>)>,
    label: Option<Seat>,
}

impl Line {
    fn read(&mut self, token: Token, draft: &mut Draft) {
        match token.kind {
            Kind::Move => self.cursor = draft.play(self.cursor, &token.spelt(), self.label),
            Kind::Label(seat) => self.label = Some(seat),
            Kind::LineEnd | Kind::BlankLine => self.label = None,
            Kind::Number { value, is_resumed } => {
                self.label = None;
                if self.round.is_none_or(|(number, _)| number != value) {
                    self.round = Some((value, (!is_resumed).then_some(self.cursor)));
                }
            }
            Kind::Mark => token.plain().parse().into_iter().for_each(|mark| draft.mark(self.cursor, mark)),
            Kind::Comment => draft.comment(self.cursor, &token.content()),
            Kind::Figure => draft.comment(self.cursor, token.text()),
            Kind::Aside => self.read_aside(token, draft),
            Kind::Unclosed if token.plain() == "{" => self.cursor = draft.spoil(self.cursor, Fault::UnclosedComment),
            Kind::Unclosed => self.cursor = draft.spoil(self.cursor, Fault::UnclosedVariation),
            Kind::Overflow => self.cursor = draft.spoil(self.cursor, Fault::TooManyWords { limit: MAX_TOKENS }),
            Kind::Choice | Kind::QuotedPosition => {}
            _ => self.keep_as_comment(token.text(), draft),
        }
    }

    fn keep_as_comment(&self, text: &str, draft: &mut Draft) {
        if text.contains(char::is_alphanumeric) {
            draft.comment(self.cursor, text);
            draft.warn(Warning::TextAsComment { text: Excerpt::of(text.trim()) });
        }
    }

    /// A variation and all within it, a result, or a remark.
    fn read_aside(&self, aside: Token, draft: &mut Draft) {
        let mut tokens = aside.parts_and_brackets();
        if let Some(stated) = lone_result(tokens.clone()).filter(|_| self.cursor == draft.end()) {
            return draft.results.push(stated);
        }
        let (mut line, mut outer) = (*self, Vec::new());
        // What a variation says before its first move.
        let mut introduction = None::<String>;
        while let Some(token) = tokens.next() {
            match token.kind {
                Kind::Open => match line.variation(tokens.clone(), draft) {
                    Some(variation) => {
                        outer.push(std::mem::replace(&mut line, variation));
                        introduction = Some(String::new());
                    }
                    None => line.read_remark(token, &mut tokens, draft),
                },
                Kind::Close => line = outer.pop().unwrap_or(*self),
                Kind::Comment if introduction.is_some() => {
                    introduction.iter_mut().for_each(|text| text.extend([token.content().trim(), "\n"]));
                }
                Kind::Move => {
                    line.read(token, draft);
                    introduction.take().into_iter().for_each(|text| draft.introduce(line.cursor, &text));
                }
                Kind::BareNumber if tokens.clone().next().is_some_and(|next| next.is_move()) => {}
                Kind::Label(_) if !tokens.clone().next().is_some_and(|next| next.is_move()) => {
                    line.read_words(token, &mut tokens, draft)
                }
                Kind::Word | Kind::Slip | Kind::BareNumber | Kind::Result(_) | Kind::Header(_) => {
                    line.read_words(token, &mut tokens, draft)
                }
                _ => line.read(token, draft),
            }
        }
    }

    /// Where the variation that `tokens` open would begin. `None` if they open none that fits here.
    fn variation(&self, mut tokens: Tokens, draft: &Draft) -> Option<Self> {
        let is_preface = |token: &Token| {
            matches!(token.kind, Kind::Comment | Kind::Label(_) | Kind::LineEnd | Kind::BlankLine | Kind::BareNumber)
        };
        let mut next = || tokens.find(|token| !is_preface(token));
        let first = next()?;
        let last_move = draft.back(self.cursor);
        let cursor = match (first.kind, self.round) {
            _ if self.cursor == Cursor::START => return None,
            (Kind::Move, _) => last_move,
            (Kind::Number { .. }, _) if !next()?.is_move() => return None,
            (Kind::Number { value, .. }, Some((number, _))) if value != number => return None,
            (Kind::Number { is_resumed: false, .. }, Some((_, Some(start)))) if start != self.cursor => start,
            (Kind::Number { .. }, _) => last_move,
            _ => return None,
        };
        Some(Self { cursor, round: None, label: None })
    }

    /// Brackets that hold no variation, up to the one that closes `open`.
    fn read_remark(&self, open: Token, tokens: &mut Tokens, draft: &mut Draft) {
        let (mut depth, mut remark, mut has_play) = (1, Token { start: open.end, ..open }, false);
        for token in tokens {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            has_play |= matches!(token.kind, Kind::Move | Kind::Position | Kind::QuotedPosition);
            remark.end = if depth == 0 { token.start } else { token.end };
            if depth == 0 {
                break;
            }
        }
        match remark.plain().trim().parse() {
            Ok(mark) => draft.mark(self.cursor, mark),
            Err(_) if has_play => self.keep_as_comment(remark.text(), draft),
            Err(_) => draft.comment(self.cursor, remark.text()),
        }
    }

    /// Prose in a variation, which runs to the next bracket or move number.
    fn read_words(&self, first: Token, tokens: &mut Tokens, draft: &mut Draft) {
        let is_prose = |token: &Token| !matches!(token.kind, Kind::Open | Kind::Close | Kind::Number { .. });
        let last = tokens.take_while_ref(is_prose).last().unwrap_or(first);
        self.keep_as_comment(Token { end: last.with_stop().end, ..first }.text(), draft);
    }
}

/// `(1-0)`, `（红胜）`
fn lone_result(tokens: Tokens) -> Option<Stated> {
    let [_, result, _] = tokens.take(4).collect_array()?;
    result.stated_by(result.plain())
}
