//! The words and signs that records of every game share, in English and Chinese.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Kind;
use crate::rules::Seat;
use crate::rules::record::mark::SIGNS;
use crate::rules::record::{Score, Side, Stated};
use crate::rules::text::narrow;

/// Each tag, and the names that it has in a line such as `Red: Ann` or `红方：张甲`.
const HEADERS: [(&str, &str, &str); 23] = [
    ("RedTeam", "red ?team", "红方(?:团体|单位|队伍?)|红队"),
    ("BlackTeam", "black ?team", "黑方(?:团体|单位|队伍?)|黑队"),
    ("WhiteTeam", "white ?team", "白方(?:团体|单位|队伍?)|白队"),
    ("Red", "red(?: player)?", "红(?:方(?:名称|姓名|棋手|选手)?|棋)?|执红"),
    ("Black", "black(?: player)?", "黑(?:方(?:名称|姓名|棋手|选手)?|棋)?|执黑"),
    ("White", "white(?: player)?", "白(?:方(?:名称|姓名|棋手|选手)?|棋)?|执白"),
    ("Result", "result|score", "(?:对局|比赛|棋局|最终)?结果|胜负"),
    ("Termination", "termination", "结束方式"),
    ("Title", "title", "(?:棋局|棋谱)?标题|棋局名称"),
    ("Event", "event|tournament", "(?:赛事|比赛)(?:名称)?"),
    ("Date", "date", "(?:比赛|对局)?(?:日期|时间)"),
    ("Site", "site|place|venue", "(?:比赛|对局)?地点"),
    ("Round", "round", "(?:比赛)?轮次"),
    ("Group", "group", "(?:比赛)?组别"),
    ("Table", "table", "(?:比赛)?台次"),
    ("Opening", "opening", "(?:开局|布局)(?:类型|名称)?"),
    ("ECCO", "ecco", "开局编号"),
    ("Annotator", "annotator", "评注|讲评|解说|评论"),
    ("Author", "author", "作者"),
    ("Source", "source", "来源"),
    ("Variant", "variant|rules?", "(?:比赛|对局)?规则"),
    ("Size", "(?:board ?)?size", "棋盘(?:大小)?"),
    ("Format", "format", "格式"),
];

type Patterns = Vec<(Kind, String)>;
type Sides = [(Seat, &'static str); 2];

fn patterns<const N: usize>(table: [(Kind, &str); N]) -> impl Iterator<Item = (Kind, String)> + use<N> {
    table.map(|(kind, pattern)| (kind, pattern.to_string())).into_iter()
}

/// The traditional characters that the patterns need, each above its simplified form.
const TRADITIONAL: &str =
    "帥將馬傌㐷車俥伡砲進後紅勝負認輸時結標題賽點輪稱對規則盤開議獲終數隊團體單選執來評講說類編號連無長著贏雙戰絕殺譜";
const SIMPLIFIED: &str =
    "帅将马马马车车车炮进后红胜负认输时结标题赛点轮称对规则盘开议获终数队团体单选执来评讲说类编号连无长着赢双战绝杀谱";

/// One character for another, so that a place in the folded text is a place in the file.
pub fn fold(symbol: char) -> char {
    match narrow(symbol) {
        '\n' => '\n',
        '\u{200b}'..='\u{200f}' | '\u{2060}' => ' ',
        space if space.is_whitespace() => ' ',
        ascii if ascii.is_ascii() => ascii.to_ascii_lowercase(),
        // Radicals and compatibility forms, which text copied from a PDF has in place of the characters that they look like.
        '\u{2f00}'..='\u{2fdf}' | '\u{f900}'..='\u{faff}' => simplify(symbol.nfkc().next().unwrap_or(symbol)),
        other => simplify(other),
    }
}

fn simplify(symbol: char) -> char {
    static PAIRS: LazyLock<BTreeMap<char, char>> =
        LazyLock::new(|| TRADITIONAL.chars().zip(SIMPLIFIED.chars()).collect());
    PAIRS.get(&symbol).copied().unwrap_or(symbol)
}

/// What outranks a game's own patterns, since it may begin as a move does.
pub fn before_moves(sides: &Sides) -> impl Iterator<Item = (Kind, String)> + use<> {
    let heads = patterns([
        (Kind::Tag, r#"\[ *[^\]\["“ \n]{1,64} *["“]"#),
        (Kind::Word, r"(?:https?://|www\.)[!-~]+"),
        (Kind::Word, r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}\b|[0-9]{4}[-./][0-9]{1,2}[-./][0-9]\b"),
    ]);
    let players = sides.iter().zip(["先手方?", "后手方?"]).filter_map(|((seat, _), names)| {
        let (tag, english, _) = HEADERS.iter().find(|(tag, ..)| tag.eq_ignore_ascii_case(seat.name()))?;
        Some((*tag, *english, names))
    });
    let headers = HEADERS.into_iter().chain(players).collect_vec();
    let with_sign = headers.iter().map(|(tag, english, chinese)| {
        let names = format!("(?:{english}|{chinese})");
        (Kind::Header(tag), format!(r"{names} *:|【{names}】:?|\[{names}(?:\] *:?|[ :])"))
    });
    // Chinese has no spaces between its words, so there a space does as well as a colon.
    let with_space = headers.iter().map(|(tag, _, chinese)| (Kind::Header(tag), format!("(?m:^) *(?:{chinese}) ")));
    heads.chain(with_sign).chain(results(sides)).chain(with_space).collect_vec().into_iter()
}

pub fn after_moves(sides: &Sides) -> impl Iterator<Item = (Kind, String)> + use<> {
    let signs = SIGNS.iter().flat_map(|(_, signs)| *signs).sorted_by_key(|sign| usize::MAX - sign.len());
    let marks = signs.map(|sign| sign.replace('+', r"\+").replace('?', r"\?")).join("|");
    let labels = sides.map(|(seat, names)| (Kind::Label(seat), format!(r"(?:{names})[方棋子]?(?: *:)?")));
    let numbers = patterns([
        (
            Kind::Gap,
            r"(?:position|fen|moves?|pgn|result)\b *:?|(?:开局 ?)?fen ?串 *:?|(?:棋谱|着法|走法|(?:初始|开始)?局面) *:",
        ),
        (Kind::Gap, r"[=*_~-]{3,}|\*\*"),
        (Kind::Word, r"(?m:^)[#%].*"),
        (Kind::Figure, r"[0-9]{1,2}(?::[0-9]{2}){1,2}\b|(?:[-+][0-9]+|0)[.,][0-9]+(?:/[0-9]+)?|[0-9]+(?:m?s\b|秒)"),
        (Kind::NUMBER, r"(?:[0-9]{1,3} ?[.、):…]|\([0-9]{1,3}\))(?: *[.…]+)*"),
        (Kind::NUMBER, r"第 ?(?:[0-9]{1,3}|[一二三四五六七八九十]{1,3}) ?(?:回合|手|步|着)|[①-⑳]"),
        (Kind::BareNumber, r"[0-9]{1,3}\b"),
    ]);
    let words = patterns([
        (Kind::Slip, r"[a-z]{1,3}[0-9][a-z0-9]{0,4}\b|[0-9]{1,2}[a-z][0-9]{1,2}\b"),
        (Kind::Word, r"[a-z0-9]+"),
        (Kind::Comment, r"\{"),
        (Kind::Open, r"\("),
        (Kind::Close, r"\)"),
        (Kind::Semicolon, r";"),
        (Kind::BlankLine, r"\n(?: *\n)+"),
        (Kind::LineEnd, r"\n"),
        (Kind::Gap, r" +"),
    ]);
    let marks = (Kind::Mark, format!(r"{marks}|\$(?:25[0-5]|2[0-4][0-9]|1?[0-9]{{1,2}})\b"));
    numbers.chain([marks]).chain(labels).chain(words)
}

fn results(sides: &Sides) -> Patterns {
    const LEAD: &str = "(?:(?:至此|最终|最后|终局|结果)[, ]*)?";
    const HOW: &str = r"\b(?: (?:by|on|in|after) [a-z0-9]+(?: [a-z]+)*)?";
    const CAUSE: &str = "(?:中盘|超时|禁手|长连|三三|四四|五连|六连|绝杀|困毙)*";
    let score = |one: &str, other: &str| format!(r"{one}(?:[-:]| [-:] ){other}\b");
    let wins = |who: &str| {
        format!("{LEAD}{who} ?{CAUSE}[获取判]?[胜赢][了利出]?|{who} (?:wins?|won){HOW}|(?:winner|胜[方者]) *: *{who}")
    };
    let loses = |who: &str| {
        let gives_up = format!("{CAUSE}(?:(?:投子)?认[输负]|投[了子降]|[判告]?[负输]了?)|超时");
        format!("{LEAD}{who} ?(?:{gives_up})|{who} (?:loses|lost|resign(?:s|ed)?|forfeits|timed out){HOW}")
    };
    let named = |names: &str| format!("(?:{names})(?:方|棋|子)?[先后]?");
    let mut table = vec![
        (Score::Win(Side::First), format!("{LEAD}{}", score("[12]", "0"))),
        (Score::Win(Side::Second), format!("{LEAD}{}", score("0", "[12]"))),
        (Score::Draw, format!(r"(?:1/2|0\.5|½) ?[-:] ?(?:1/2|0\.5|½)|1/2\b|{}", score("1", "1"))),
        (
            Score::Draw,
            format!("{LEAD}(?:双方(?:同意)?|[红黑白]?先)?(?:和[棋局]?|平局|议和|[战弈成作]和|战平|(?:握手)?言和)"),
        ),
        (Score::Draw, format!("(?:game )?drawn?(?: agreed)?{HOW}")),
        (Score::Win(Side::Opener), format!("{}|{}", wins("先[手方]?"), loses("后[手方]"))),
        (Score::Loss(Side::Opener), format!("{}|{}", loses("先[手方]?"), wins("后[手方]?"))),
        (Score::Loss(Side::Mover), r"(?:投子)?认[输负]|投了|超时判?负?|resign(?:s|ed|ation)?\b|time ?out\b".into()),
        (Score::Open, r"\*(?: |(?m:$))".into()),
    ];
    for (side, (_, names)) in [Side::First, Side::Second].into_iter().zip(sides) {
        table.extend([(Score::Win(side), wins(&named(names))), (Score::Loss(side), loses(&named(names)))]);
    }
    table.into_iter().map(|(score, pattern)| (Kind::Result(score), pattern)).collect()
}

/// What is a result only in a field that should hold one. `plain` is folded.
pub fn field_result(plain: &str) -> Option<Stated> {
    const UNKNOWN: [&str; 9] = ["未知", "未完", "未结束", "进行中", "多种", "unknown", "void", "none", "?"];
    match plain {
        "0" | "jigo" | "tie" | "=" | "平" | "平手" | "0.5" | "½" => Some(Score::Draw.into()),
        "" | "-" | "*" => Some(Score::Open.into()),
        _ => UNKNOWN.iter().any(|word| plain.starts_with(word)).then(|| Score::Open.into()),
    }
}

/// The value of a move number in any of its forms. `plain` is folded.
pub fn number_in(plain: &str) -> u16 {
    plain.chars().fold(0, |number, symbol| match symbol {
        '0'..='9' => number * 10 + (symbol as u16 - '0' as u16),
        '①'..='⑳' => symbol as u16 - '①' as u16 + 1,
        '十' => number.clamp(1, 9) * 10,
        _ => {
            number + "一二三四五六七八九".chars().position(|digit| digit == symbol).map_or(0, |index| index as u16 + 1)
        }
    })
}
