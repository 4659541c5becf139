//! The Fluent files of `locales/zh/`. A reason's message bears its name, and takes its parts as variables.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use itertools::Itertools;
use serde_json::Value;

use crate::rules::GAMES;

#[derive(rust_embed::Embed)]
#[folder = "src/api/locales/zh"]
pub(super) struct Files;

static MESSAGES: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle = FluentBundle::new_concurrent(vec!["zh".parse().expect("zh is a language")]);
    // The marks that isolate right-to-left text would show as boxes in terminals and chats.
    bundle.set_use_isolating(false);
    for file in Files::iter().filter_map(|name| Files::get(&name)) {
        let resource = FluentResource::try_new(String::from_utf8_lossy(&file.data).into());
        bundle.add_resource(resource.expect("the messages parse")).expect("no message is given twice");
    }
    for (name, function) in [("WORD", glossary_word as Lookup), ("GAME", game_name), ("PIECE", piece_name)] {
        let call = move |arguments: &[FluentValue], _: &FluentArgs| {
            let text = |index| match arguments.get(index) {
                Some(FluentValue::String(text)) => &**text,
                _ => "",
            };
            function(text(0), text(1)).unwrap_or_else(|| text(0).into())
        };
        bundle.add_function(name, move |arguments, named| call(arguments, named).into()).expect("the names differ");
    }
    bundle
});

/// The Chinese for an id, given the seat that it belongs to, if any.
type Lookup = fn(&str, &str) -> Option<String>;

pub(super) fn glossary_word(id: &str, _: &str) -> Option<String> {
    format(&format!("word-{}", id.replace(' ', "_")), None)
}

fn game_name(id: &str, _: &str) -> Option<String> {
    GAMES.iter().find(|spec| spec.id == id).map(|spec| spec.names.zh.into())
}

/// Without a seat, a piece that has two names gets both, as in rule books: 帅（将）.
fn piece_name(id: &str, seat: &str) -> Option<String> {
    let (spec, piece) = GAMES.iter().find_map(|spec| Some((spec, spec.pieces.iter().find(|piece| piece.id == id)?)))?;
    let own = spec.seats.iter().position(|known| known.name() == seat).and_then(|place| piece.faces.get(place));
    match (own, piece.faces) {
        (None, [one, other]) if one != other => Some(format!("{one}（{other}）")),
        _ => own.or(piece.faces.first()).map(|face| face.to_string()),
    }
}

fn format(id: &str, arguments: Option<&FluentArgs>) -> Option<String> {
    let mut errors = Vec::new();
    let words = MESSAGES.format_pattern(MESSAGES.get_message(id)?.value()?, arguments, &mut errors);
    errors.is_empty().then(|| words.into())
}

pub(super) fn title(code: &str) -> Option<String> {
    format(&format!("title-{code}"), None)
}

/// Words a serialized objection.
pub(super) fn word(why: &Value) -> Option<String> {
    let argument = |part: &Value| match part.as_i64().and_then(|number| i32::try_from(number).ok()) {
        Some(number) => FluentValue::from(number),
        // Fluent's numbers are floats, which would round the largest.
        None => text_of(part).into(),
    };
    let arguments = why.as_object()?.iter().map(|(name, part)| (name.as_str(), argument(part))).collect();
    format(why["reason"].as_str()?, Some(&arguments))
}

fn text_of(part: &Value) -> String {
    match part {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).join("、"),
        Value::Null => String::new(),
        _ => word(part).unwrap_or_else(|| part.to_string()),
    }
}
