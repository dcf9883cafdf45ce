//! Single boards and goals from strings, by the same grammar as files.

use std::str::FromStr;

use super::{ParseError, boards};
use crate::puzzle::{Board, Goal};
use crate::support::names::{UnknownName, spells};

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match boards::read(text)?.boards.as_slice() {
            [only] => Ok(only.board.clone()),
            several => Err(ParseError::new(format!("there are {} boards here; give one", several.len()))),
        }
    }
}

/// A goal's name (`auto`, `spiral`, `blank-last`, `blank-first`) or a board.
impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.contains(char::is_numeric) {
            return text.parse().map(Goal::Board).map_err(|error| ParseError::new(error.cause()));
        }
        let named = [Goal::Auto, Goal::Spiral, Goal::BlankLast, Goal::BlankFirst];
        let names = named.each_ref().map(Goal::to_string);
        named.into_iter().find(|goal| spells(text, &goal.to_string())).ok_or_else(|| {
            let unknown = UnknownName::new("goal", text, &names.each_ref().map(String::as_str));
            ParseError::new(format!("{unknown}, or write a board such as `1 2 3 / 8 0 4 / 7 6 5`"))
        })
    }
}
