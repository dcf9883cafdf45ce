//! A command with placeholders. No shell ever sees it.

use std::ffi::{OsStr, OsString};
use std::str::FromStr;

use crate::support::names::UnknownName;
use crate::support::text::quoted;

/// The program and its arguments; at least one word.
#[derive(Debug, Clone)]
pub struct CommandLine(Vec<OsString>);

impl CommandLine {
    pub const PUZZLE: &str = "{puzzle}";
    pub const BOARD: &str = "{board}";
    pub const ALGORITHM: &str = "{algorithm}";
    pub const OUTPUT: &str = "{output}";

    pub fn new(words: Vec<OsString>) -> Option<Self> {
        words.first().is_some_and(|program| !program.is_empty()).then_some(Self(words))
    }

    pub fn words(&self) -> &[OsString] {
        &self.0
    }

    pub fn has(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.to_str().is_some_and(|word| word.contains(placeholder)))
    }

    /// A sentence on each word that looks like a misspelt placeholder.
    pub fn unknown_placeholders(&self) -> impl Iterator<Item = UnknownName> {
        const KNOWN: [&str; 4] = [CommandLine::PUZZLE, CommandLine::BOARD, CommandLine::ALGORITHM, CommandLine::OUTPUT];
        let is_like_one = |word: &&str| {
            word.strip_prefix('{')
                .and_then(|it| it.strip_suffix('}'))
                .is_some_and(|name| name.chars().all(char::is_alphabetic))
        };
        let words = self.0.iter().filter_map(|word| word.to_str()).filter(is_like_one);
        words
            .filter(|word| word.len() > 2 && !KNOWN.contains(word))
            .map(|word| UnknownName::new("placeholder", word, &KNOWN))
    }

    /// The words, with each placeholder replaced. What is put in is not searched again.
    pub(super) fn filled(&self, values: &[(&str, &OsStr)]) -> Vec<OsString> {
        let fill = |word: &OsString| {
            let Some(mut rest) = word.to_str() else { return word.clone() };
            let mut filled = OsString::new();
            while let Some((at, &(name, value))) = values.iter().filter_map(|it| Some((rest.find(it.0)?, it))).min() {
                filled.extend([rest[..at].as_ref(), value]);
                rest = &rest[at + name.len()..];
            }
            filled.push(rest);
            filled
        };
        self.0.iter().map(fill).collect()
    }
}

/// Splits a line as a shell would, and expands nothing.
impl FromStr for CommandLine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = shlex::split(text).ok_or_else(|| format!("{} has a quote that is not closed", quoted(text)))?;
        let is_for_a_shell = |word: &&String| {
            ["&&", "||", "|", ";", "<", ">", "2>&1"].contains(&word.as_str()) || word.starts_with("*.")
        };
        if let Some(word) = words.iter().find(is_for_a_shell) {
            return Err(format!(
                "{} needs a shell, and the command is run without one; write it as sh -c '...'",
                quoted(word)
            ));
        }
        Self::new(words.into_iter().map(OsString::from).collect()).ok_or_else(|| "the command is empty".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_are_filled_once_and_within_words() {
        let command: CommandLine = "run --in={puzzle} '{board} {other}' {algorithm}{algorithm}".parse().unwrap();
        let values = [("{puzzle}", "a {board}"), ("{board}", "1 2"), ("{algorithm}", "x")]
            .map(|(name, value)| (name, value.as_ref()));
        assert_eq!(command.filled(&values), ["run", "--in=a {board}", "1 2 {other}", "xx"]);
        assert!(["make && ./a", "javac *.java", "a 'b", " "].iter().all(|text| text.parse::<CommandLine>().is_err()));
    }
}
