//! Rewrites an answer in JSON, or Python's print of a dictionary, as labelled lines.

use serde_json::{Deserializer, Value};

use super::heading::method_named_in;

/// A parsed value takes many times the room of its text.
const LARGEST: usize = 4 << 20;

/// `None` unless the whole text is objects, or lists of them.
pub fn as_lines(text: &str) -> Option<String> {
    if text.len() > LARGEST || !text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).starts_with('{') {
        return None;
    }
    let parse = |text: &str| Deserializer::from_str(text).into_iter().collect::<Result<Vec<Value>, _>>().ok();
    let from_python = [("'", "\""), ("None", "null"), ("True", "true"), ("False", "false")];
    let values = parse(text)
        .or_else(|| parse(&from_python.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))))?;
    let mut lines = String::new();
    values.iter().for_each(|value| write(value, &mut lines));
    Some(lines)
}

fn write(value: &Value, lines: &mut String) {
    let holds_objects = |value: &Value| value.is_object() || value.get(0).is_some_and(Value::is_object);
    match value {
        Value::Object(members) => {
            // Members have no order, but a heading must come before what it heads.
            let mut members: Vec<_> = members.iter().collect();
            members
                .sort_by_key(|(_, value)| (value.as_str().and_then(method_named_in).is_none(), holds_objects(value)));
            for (key, value) in members {
                if holds_objects(value) {
                    lines.push_str(&format!("{key}:\n"));
                    write(value, lines);
                } else {
                    lines.push_str(&format!("{key}: {value}\n"));
                }
            }
        }
        Value::Array(items) => items.iter().for_each(|item| write(item, lines)),
        _ => {}
    }
}
