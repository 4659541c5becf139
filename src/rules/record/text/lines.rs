//! Telling play from prose, a line at a time. Prose may quote moves, and play may have words in it.

use super::tokens::{Offset, Token, Tokens};
use super::{Kind, vocabulary};
use crate::rules::record::Score;

/// A longer line is taken in pieces.
const MAX_TOKENS_A_LINE: usize = 20_000;

/// How far the present game has come.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub has_moves: bool,
    /// The last move number; 0 if there is none.
    pub number: u16,
    pub is_over: bool,
    /// Whether a blank line has come since the last move.
    pub is_parted: bool,
}

impl Progress {
    fn is_under_way(self) -> bool {
        self.has_moves && !self.is_over
    }

    /// The number that this game would go on with.
    fn next_number(self) -> Option<u16> {
        (self.number > 0 && !self.is_over).then_some(self.number + 1)
    }
}

/// How the next line that is plainly play begins.
#[derive(Clone, Copy, PartialEq)]
enum Upcoming {
    Number(u16),
    LoneMove,
    Moves,
    /// A tag or a header comes first.
    Header,
    Nothing,
}

impl Upcoming {
    /// What a line's end settles, where it is more than a line break.
    fn at_end(end: Token) -> Option<Self> {
        match end.kind {
            Kind::Tag | Kind::Header(_) => Some(Self::Header),
            Kind::Position => Some(Self::Nothing),
            _ => None,
        }
    }
}

pub struct Lines<'a> {
    tokens: Tokens<'a>,
    /// What ended the last line, and is a line by itself.
    held: Option<Token<'a>>,
    /// It holds for every line that ends by this place.
    upcoming: Option<(Offset, Upcoming)>,
}

impl<'a> Lines<'a> {
    pub fn new(tokens: Tokens<'a>) -> Self {
        Self { tokens, held: None, upcoming: None }
    }

    /// The next line's tokens, with its words gathered into `Prose`.
    pub fn next(&mut self, progress: Progress) -> Option<Vec<Token<'a>>> {
        if let Some(token) = self.held.take() {
            return Some(vec![token]);
        }
        let (line, end) = take_line(&mut self.tokens, progress.number);
        self.held = end.filter(|end| end.kind != Kind::LineEnd);
        let Some(last) = line.last() else { return end.map(|_| Vec::new()) };
        let is_plain = !line.iter().any(Token::is_word);
        let mut sorted = match line[..] {
            _ if !is_plain => Sorter { line: &line, progress, upcoming: self.upcoming(last.end) }.sort(),
            [first, ..]
                if progress.is_over && first.number().is_some_and(|it| it != 1 && it != progress.number + 1) =>
            {
                vec![prose(&line, false)]
            }
            // An opening's code, or a board's name.
            [only] if only.is_move() && !progress.is_under_way() && self.upcoming(last.end) == Upcoming::Number(1) => {
                vec![prose(&line, false)]
            }
            _ => line,
        };
        sorted.extend(end.filter(|end| end.kind == Kind::LineEnd && sorted.iter().any(Token::is_move)));
        Some(sorted)
    }

    fn upcoming(&mut self, place: Offset) -> Upcoming {
        if let Some(upcoming) = self.held.and_then(Upcoming::at_end) {
            return upcoming;
        } else if let Some((_, upcoming)) = self.upcoming.filter(|(until, _)| place <= *until) {
            return upcoming;
        }
        let (mut tokens, mut until) = (self.tokens.clone(), place);
        let upcoming = loop {
            let (line, end) = take_line(&mut tokens, 0);
            let moves = line.iter().filter(|token| token.is_move()).count();
            match line.first().map(|first| first.kind) {
                Some(Kind::Number { value, is_resumed }) if opens_round(&line) => {
                    break Upcoming::Number(value + u16::from(is_resumed));
                }
                _ if moves > 0 && !line.iter().any(Token::is_word) => {
                    break if moves == 1 { Upcoming::LoneMove } else { Upcoming::Moves };
                }
                _ => until = end.or(line.last().copied()).map_or(until, |token| token.end),
            }
            if let Some(upcoming) = end.map_or(line.is_empty().then_some(Upcoming::Nothing), Upcoming::at_end) {
                break upcoming;
            }
        };
        self.upcoming.insert((until, upcoming)).1
    }
}

/// A line's tokens, and what ends it.
fn take_line<'a>(tokens: &mut Tokens<'a>, number: u16) -> (Vec<Token<'a>>, Option<Token<'a>>) {
    let (mut line, mut end) = (Vec::new(), None);
    for token in tokens.take(MAX_TOKENS_A_LINE) {
        if matches!(token.kind, Kind::LineEnd | Kind::BlankLine | Kind::Tag | Kind::Header(_) | Kind::Position) {
            end = Some(token);
            break;
        }
        line.push(token);
    }
    resolve(&mut line, number);
    (line, end)
}

/// Settles the tokens whose meaning hangs on their neighbours. `number` is the last move number.
pub fn resolve(line: &mut Vec<Token>, mut number: u16) {
    for index in 0..line.len() {
        let (token, next) = (line[index], line.get(index + 1).copied());
        let previous = index.checked_sub(1).map(|previous| line[previous]);
        let leads_play = next.is_some_and(|next| matches!(next.kind, Kind::Move | Kind::Label(_) | Kind::Choice));
        line[index].kind = match token.kind {
            Kind::BareNumber => {
                let value = vocabulary::number_in(token.plain());
                let fits =
                    index == 0 || value == number + 1 || (value == 1 && !previous.is_some_and(|it| it.is_move()));
                let ends_game = value == number + 1 && next.is_none_or(|next| matches!(next.kind, Kind::Result(_)));
                match (fits && leads_play) || (ends_game && number > 0) {
                    true => Kind::Number { value, is_resumed: false },
                    false => Kind::Word,
                }
            }
            Kind::Label(_) if !next.is_some_and(|next| next.is_move()) => Kind::Word,
            // A bullet.
            Kind::Result(Score::Open) if index == 0 && next.is_some_and(|it| it.number() != Some(1)) => Kind::Gap,
            // "Black wins a stone", unlike "1-0 thanks".
            Kind::Result(_) if next.is_some_and(|next| is_one_phrase(&token, &next)) => Kind::Word,
            Kind::Unclosed if previous.is_some_and(|it| it.is_word()) || (index == 0 && !opens_play(&line[1..])) => {
                Kind::Word
            }
            Kind::Choice if previous.is_some_and(|it| it.is_word()) || next.is_some_and(|it| it.is_word()) => {
                Kind::Word
            }
            kind => kind,
        };
        number = line[index].number().unwrap_or(number);
    }
    line.retain(|token| token.kind != Kind::Gap);
}

/// Whether an English word follows another with only space between them.
fn is_one_phrase(token: &Token, next: &Token) -> bool {
    let is_english = |token: &Token| token.plain().starts_with(|c: char| c.is_ascii_alphabetic());
    let between = Token { start: token.end, end: next.start, ..*token };
    next.kind == Kind::Word && is_english(token) && is_english(next) && between.plain().trim().is_empty()
}

/// Whether `tokens` begin with a move, after any number and label.
fn opens_play(tokens: &[Token]) -> bool {
    let number = usize::from(tokens.first().is_some_and(|first| first.number().is_some()));
    tokens[number..]
        .iter()
        .take(3)
        .find(|token| !matches!(token.kind, Kind::Label(_) | Kind::Choice))
        .is_some_and(Token::is_move)
}

fn opens_round(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|first| first.number().is_some()) && opens_play(tokens)
}

/// Whether `tokens` are at least as much moves as words. A run of Chinese counts as a word for every few characters.
pub fn is_terse(tokens: &[Token]) -> bool {
    let weight = |word: &Token| if word.plain().is_ascii() { 1 } else { word.plain().chars().count().div_ceil(4) };
    let words: usize = tokens.iter().filter(|token| token.is_word()).map(weight).sum();
    tokens.iter().filter(|token| token.is_move()).count() >= words
}

fn prose<'a>(tokens: &[Token<'a>], is_inline: bool) -> Token<'a> {
    Token { kind: Kind::Prose { is_inline }, end: tokens[tokens.len() - 1].with_stop().end, ..tokens[0] }
}

/// A line that has words in it.
struct Sorter<'a, 'b> {
    line: &'b [Token<'a>],
    progress: Progress,
    upcoming: Upcoming,
}

impl<'a> Sorter<'a, '_> {
    /// Play runs to the next word, and prose to the next place where play plainly goes on.
    fn sort(mut self) -> Vec<Token<'a>> {
        let (line, mut sorted, mut at) = (self.line, Vec::new(), 0);
        let tail = line.iter().rposition(Token::is_word).map_or(0, |last| last + 1);
        let mut is_play = self.begins_with_play();
        while at < line.len() {
            if is_play {
                let play = &line[at..][..line[at..].iter().take_while(|token| !token.is_word()).count()];
                self.progress.has_moves |= play.iter().any(Token::is_move);
                if let Some(number) = play.iter().rev().find_map(Token::number) {
                    (self.progress.number, self.progress.is_over) = (number, false);
                }
                sorted.extend(play);
                at += play.len();
            } else {
                let is_inline = sorted.iter().any(|token: &Token| token.is_move() || token.number().is_some());
                let resumes = |index: &usize| self.resumes(*index, tail, is_inline);
                let end = (at + 1..line.len()).find(resumes).unwrap_or(line.len());
                sorted.push(prose(&line[at..end], is_inline || line.get(end).is_some_and(Token::is_move)));
                sorted.extend(line[at..end].iter().filter(|token| token.kind == Kind::QuotedPosition));
                at = end;
            }
            is_play = !is_play;
        }
        sorted
    }

    /// Whether the tokens before the first word count.
    fn begins_with_play(&self) -> bool {
        let (line, progress) = (self.line, self.progress);
        let lead = &line[..line.iter().take_while(|token| !token.is_word()).count()];
        let word = &line[lead.len()];
        let moves = lead.iter().filter(|token| token.is_move()).count();
        let is_round = |index: &usize| moves == 0 || progress.number > 0 || opens_play(&line[*index..]);
        if let Some(index) = lead.iter().position(|token| token.number().is_some()).filter(is_round) {
            let Kind::Number { value, is_resumed } = lead[index].kind else { return false };
            return match value {
                _ if Some(value) == progress.next_number() => {
                    word.kind == Kind::Slip || line.iter().any(Token::is_move)
                }
                _ if value == 1 && !progress.has_moves && word.kind == Kind::Slip => true,
                _ if !opens_play(&line[index..]) => false,
                _ if progress.is_under_way() && value == progress.number && is_resumed => true,
                _ if value == 1 || !progress.has_moves => self.opens_game(index, is_terse(line)),
                _ => progress.is_under_way() && value > progress.number && (is_terse(line) || self.is_followed(index)),
            };
        }
        match moves {
            0 => true,
            _ if progress.next_number().is_some() || !is_terse(line) => false,
            1 if lead[lead.len() - 1].touches(word) || self.upcoming == Upcoming::Number(1) => false,
            1 if self.upcoming == Upcoming::Header => progress.is_under_way(),
            1 => progress.is_under_way() || (!progress.is_over && self.upcoming != Upcoming::Moves),
            _ => progress.is_under_way() || self.upcoming != Upcoming::Number(1),
        }
    }

    /// Whether play goes on at `index`, after prose. No word comes from `tail` on.
    fn resumes(&self, index: usize, tail: usize, is_inline: bool) -> bool {
        let (rest, before, progress) = (&self.line[index..], self.line[index - 1], self.progress);
        let after_stop = |stops: &[char]| before.with_stop().plain().ends_with(stops);
        match rest[0].kind {
            Kind::Number { value, .. } if opens_round(rest) && Some(value) == progress.next_number() => {
                self.upcoming != Upcoming::Number(value)
                    && (is_inline || self.is_followed(index) || after_stop(&['.', '。', ':']))
            }
            Kind::Number { value: 1, .. } if opens_round(rest) => self.opens_game(index, index >= tail),
            Kind::Result(score) if score != Score::Open && rest.len() == 1 && !before.touches(&rest[0]) => {
                let is_closing =
                    || progress.is_under_way() && !progress.is_parted && !self.line.iter().any(Token::is_move);
                is_inline || (is_closing() && !self.is_interruption())
            }
            // A list with no numbers, after a few words.
            Kind::Move if index == tail && !is_inline && progress.next_number().is_none() => {
                let is_list = rest.iter().filter(|token| token.is_move()).nth(1).is_some();
                let is_introduced =
                    after_stop(&[':']) || !progress.has_moves || (progress.is_under_way() && index == 1);
                is_list && is_introduced && self.upcoming != Upcoming::Number(1)
            }
            _ => false,
        }
    }

    /// Whether the round at `index` is a game's first, and not one that a title or a commentary quotes.
    fn opens_game(&self, index: usize, is_plain: bool) -> bool {
        let is_title = !self.progress.has_moves && self.upcoming == Upcoming::Number(1);
        let next = self.line[index + 1..].iter().find_map(Token::number);
        let goes_on = next.is_some_and(|next| Some(next) > self.line[index].number());
        !self.is_interruption() && (goes_on || ((is_plain || self.is_followed(index)) && !is_title))
    }

    /// Whether the game takes up again after this line.
    fn is_interruption(&self) -> bool {
        self.progress.next_number().is_some_and(|next| self.upcoming == Upcoming::Number(next))
    }

    /// Whether a later round follows the one at `index`, on this line or on the next line of play.
    fn is_followed(&self, index: usize) -> bool {
        let upcoming = if let Upcoming::Number(next) = self.upcoming { Some(next) } else { None };
        self.line[index + 1..].iter().find_map(Token::number).or(upcoming) > self.line[index].number()
    }
}
