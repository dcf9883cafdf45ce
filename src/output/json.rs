//! JSON that is also safe to show on a terminal or in a CI log.

use serde::Serialize;

use crate::support::text::is_unprintable;

/// One line of JSON Lines.
pub fn line(value: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(512);
    serde_json::to_writer(&mut bytes, value).expect("records have string keys and no fallible fields");
    let mut json = String::from_utf8(bytes).expect("JSON is UTF-8");
    // JSON itself escapes only the first 32 control characters.
    if !json.is_ascii() || json.contains('\x7f') || json.contains('#') {
        let escape = |c: char| if is_unprintable(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() };
        json = json.chars().map(escape).collect::<String>().replace("##[", "##\\u005b");
    }
    json + "\n"
}
