//! The reasons are read from the source, so that no list of them can fall behind.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};
use syn::visit::{self, Visit};
use utoipa::PartialSchema;

use super::chinese::{Files, glossary_word};
use super::*;
use crate::rules::testing::try_game;
use crate::rules::{Reason, Seat};

/// Each means the same wherever it is declared.
const SHARED_REASONS: [&str; 4] = ["missing_field", "no_piece", "occupied", "unknown_side"];
/// The fields of a problem, and of a socket's error.
const NO_PARTS: [&str; 7] = ["status", "code", "title", "detail", "reason", "type", "id"];

#[derive(Default)]
struct Source {
    reasons: Vec<(String, Vec<String>)>,
    /// What `find_named` and `Spec::find` are asked to find.
    words: Vec<String>,
}

/// The value of `#[serde(key = "…")]`; empty for a bare key.
fn serde(attributes: &[syn::Attribute], key: &str) -> Option<String> {
    let mut found = None;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("serde")) {
        let read = attribute.parse_nested_meta(|meta| {
            let value = meta.value().and_then(|value| value.parse::<syn::LitStr>()).map(|text| text.value());
            if meta.path.is_ident(key) {
                found = Some(value.unwrap_or_default());
            }
            Ok(())
        });
        read.unwrap();
    }
    found
}

fn snake_case(name: &syn::Ident) -> String {
    let letters = name.to_string().chars().map(|c| if c.is_uppercase() { format!("_{c}") } else { c.into() }).join("");
    letters[1..].to_lowercase()
}

fn first_literal<'a>(mut arguments: impl Iterator<Item = &'a syn::Expr>) -> Option<String> {
    match arguments.next()? {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

impl Visit<'_> for Source {
    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        let is_objection = serde(&item.attrs, "tag").as_deref() == Some("reason");
        let derives = item.attrs.iter().filter(|attribute| attribute.path().is_ident("derive"));
        let derived = derives.map(|attribute| attribute.meta.require_list().unwrap().tokens.to_string()).join(" ");
        let is_given_out = derived.contains("Error") && derived.contains("Serialize");
        assert!(is_objection || !is_given_out, "{} needs #[serde(tag = \"reason\")]", item.ident);
        for variant in item.variants.iter().filter(|it| is_objection && serde(&it.attrs, "untagged").is_none()) {
            let fields = variant.fields.iter().filter(|field| serde(&field.attrs, "skip").is_none());
            let part = |field: &syn::Field| {
                let name = field.ident.as_ref().unwrap_or_else(|| panic!("name the parts of {}", variant.ident));
                serde(&field.attrs, "rename").unwrap_or(name.to_string())
            };
            let reason = serde(&variant.attrs, "rename").unwrap_or_else(|| {
                assert_eq!(serde(&item.attrs, "rename_all").as_deref(), Some("snake_case"), "{}", item.ident);
                snake_case(&variant.ident)
            });
            // `RuleError::At` puts a place beside its cause.
            let cause = (item.ident == "Place").then(|| "cause".into());
            self.reasons.push((reason, fields.map(part).chain(cause).collect()));
        }
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if matches!(&*call.func, syn::Expr::Path(name) if name.path.segments.last().unwrap().ident == "find_named") {
            self.words.extend(first_literal(call.args.iter()));
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if call.method == "find" && call.args.len() == 4 {
            self.words.extend(first_literal(call.args.iter()));
        }
        visit::visit_expr_method_call(self, call);
    }
}

impl Source {
    fn read() -> Self {
        let mut source = Self::default();
        source.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        source
    }

    /// The lab speaks only at the command line.
    fn add(&mut self, path: &Path) {
        if path.is_dir() && !path.ends_with("lab") {
            path.read_dir().unwrap().for_each(|entry| self.add(&entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            self.visit_file(&syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap());
        }
    }
}

/// Each message's id and text.
fn messages() -> Vec<(String, String)> {
    let mut messages = Vec::<(String, String)>::new();
    for file in Files::iter().filter_map(|name| Files::get(&name)) {
        for line in str::from_utf8(&file.data).unwrap().lines().filter(|line| !line.starts_with('#')) {
            match line.split_once(" =").filter(|_| line.starts_with(char::is_alphabetic)) {
                Some((id, text)) => messages.push((id.into(), text.into())),
                None => messages.last_mut().into_iter().for_each(|(_, text)| *text += line),
            }
        }
    }
    messages
}

fn names_of<T: PartialSchema>() -> Vec<String> {
    serde_json::from_value(json!(T::schema())["enum"].take()).unwrap()
}

#[test]
fn every_reason_code_and_word_has_its_chinese() {
    let (Source { reasons, words }, messages) = (Source::read(), messages());
    assert!(reasons.iter().any(|(reason, parts)| reason == "horse_blocked" && parts == &["point"]));
    assert!(words.iter().any(|word| word == "seat") && words.iter().any(|word| word == "variant"));
    let mut faults = Vec::new();
    for (reason, parts) in &reasons {
        let example: Value = parts.iter().map(|part| (&**part, "1")).chain([("reason", &**reason)]).collect();
        let text = messages.iter().find(|(id, _)| id == reason).map_or("", |(_, text)| text);
        let mut variables = text.split('$').skip(1).filter_map(|rest| rest.split([' ', ',', ')', '}']).next());
        if chinese::word(&example).is_none() || !variables.all(|variable| parts.iter().any(|part| part == variable)) {
            faults.push(format!("{reason} needs a message in locales/zh/, with no variables but {parts:?}"));
        }
        let clashes = parts.iter().filter(|part| NO_PARTS.contains(&part.as_str()));
        faults.extend(clashes.map(|part| format!("{reason} cannot have a part named {part}")));
    }
    let twice = reasons.iter().map(|(reason, _)| reason.as_str()).duplicates();
    faults.extend(twice.filter(|reason| !SHARED_REASONS.contains(reason)).map(|it| format!("{it} is declared twice")));
    let declared: BTreeSet<_> = reasons.iter().map(|(reason, _)| reason).collect();
    let unused = messages.iter().filter(|(id, _)| !id.contains('-') && !declared.contains(id));
    faults.extend(unused.map(|(id, _)| format!("{id} is translated, but is no reason")));
    let untitled = names_of::<Code>().into_iter().filter(|code| chinese::title(code).is_none());
    faults.extend(untitled.map(|code| format!("title-{code} is missing")));
    let words = [words, names_of::<Seat>(), names_of::<Reason>()].concat().into_iter();
    faults.extend(words.filter(|word| glossary_word(word, "").is_none()).map(|word| format!("word-{word} is missing")));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_heaviest_language_that_is_spoken_wins() {
    let chinese = [
        "zh",
        "ZH-cn",
        "zh-Hant-TW",
        "zh-CN,zh;q=0.9,en;q=0.8",
        "en;q=0.5, zh ; q=0.6",
        "fr, zh;q=0.1",
        "zh, en",
        "en;q=0, *",
        "en;q=NaN, en;q=7, zh;Q=0.2",
    ];
    let english = ["", "*", "fr", "zha", "en-US,zh;q=0.9", "en, zh", "zh;q=0", "zh;q=0.5, *", "zh;q=x", ";,;="];
    for (lists, language) in [(&chinese[..], Language::Chinese), (&english, Language::English)] {
        lists.iter().for_each(|list| assert_eq!(Language::negotiate(list.split(',')), language, "{list}"));
    }
}

#[test]
fn a_refusal_is_worded_as_players_say_it() {
    let double_three = "h8 a1 i8 a3 j9 a5 j10 a7 j8";
    for (game, position, moves, reason, detail) in [
        ("xiangqi", "", "b0d1", "horse_blocked", "第 1 手：b0d1：蹩马腿，c0 有子"),
        ("xiangqi", "", "h2h1 a9a8 h1d1 a8a9 c0e2", "elephant_blocked", "第 5 手：c0e2：塞象眼，d1 有子"),
        ("xiangqi", "", "a6a5", "opponents_piece", "第 1 手：a6a5：a6 是黑方的卒，现在轮到红方走"),
        ("xiangqi", "", "e0e0", "stays_put", "第 1 手：e0e0：帅（将）不能停在原位 e0"),
        ("gomoku/renju", "", double_three, "double_three", "第 9 手：j8：三三禁手，黑方不能下在 j8"),
        (
            "gomoku/pente",
            "",
            "",
            "unknown_in_game",
            "五子棋没有“pente”这种规则，可选：freestyle、standard、renju、caro、caro_exact",
        ),
    ] {
        let explanation = Language::Chinese.explain(&try_game(game, position, moves).err().unwrap());
        assert_eq!((&*explanation.reason, &*explanation.detail), (reason, detail));
    }
}
