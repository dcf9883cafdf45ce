//! Cuts a line into labels and their values: `Cost: 11, path: RULD`.

use std::ops::Range;

use super::tokens::{Kind, Token};
use super::vocabulary::{BLANKS, COST, ENDPOINTS, FILLERS, LINKS, PATH};

pub struct Field<'a, 't> {
    /// Empty for what stands at the start of the line.
    pub label: &'a [Token<'t>],
    /// Moves, numbers, and the words that go between them.
    pub value: &'a [Token<'t>],
    /// What follows the value, up to the next colon.
    pub after: &'a [Token<'t>],
    /// The value and what follows it.
    pub clause: &'a [Token<'t>],
    /// Where the value lies in the line, with its punctuation.
    pub span: Range<usize>,
}

/// The fields of `tokens`, which begin at byte `start` of `line`.
pub fn of<'a, 't>(line: &str, tokens: &'a [Token<'t>], start: usize) -> Vec<Field<'a, 't>> {
    let mut fields = Vec::new();
    let (mut label, mut start, mut rest): (&[Token], _, _) = (&[], start, tokens);
    loop {
        let colon = rest.iter().position(|token| token.kind == Kind::Colon);
        let field = Field::new(line, label, &rest[..colon.unwrap_or(rest.len())], start, colon.map(|at| &rest[at]));
        let Some(colon) = colon else {
            let implied = field.implied_after(line);
            return fields.into_iter().chain([field]).chain(implied).collect();
        };
        // A label holds at least one word, so `Moves (4):` is all label.
        label = since_last_comma(line, if field.after.is_empty() { field.clause } else { field.after });
        (start, rest) = (rest[colon].end(), &rest[colon + 1..]);
        fields.push(field);
    }
}

impl<'a, 't> Field<'a, 't> {
    fn new(line: &str, label: &'a [Token<'t>], clause: &'a [Token<'t>], start: usize, colon: Option<&Token>) -> Self {
        let is_cell = |token: &Token| token.is_data() || token.is(BLANKS);
        let run = clause.iter().take_while(|token| is_cell(token) || token.is(FILLERS) || token.is(ENDPOINTS)).count();
        let (value, after) = clause.split_at(clause[..run].iter().rposition(is_cell).map_or(0, |last| last + 1));
        let end = after.first().or(colon).map_or(line.len(), |token| token.at);
        Self { label, value, after, clause, span: start..end }
    }

    /// A last field that lacks its colon: `BFS 4 RULD`, `the path is RULD`, `cost 11 RULD`.
    fn implied_after(&self, line: &str) -> Option<Self> {
        let at =
            self.after.iter().rposition(|token| token.kind == Kind::Heading || token.is(PATH) || token.is(COST))?;
        let is_link = |token: &&Token| token.is(LINKS) || token.is(&["first", "search", "s", "algorithm"]);
        let (label, clause) = self.after.split_at(at + 1 + self.after[at + 1..].iter().take_while(is_link).count());
        let field = Self::new(line, &label[at..], clause, label.last()?.end(), None);
        let directions = field.value.iter().filter(|token| token.is_direction());
        // One direction alone may be English: `the path is right`.
        let is_path = directions.map(|token| if token.kind == Kind::Letters { 2 } else { 1 }).sum::<usize>() > 1;
        let is_result = label[at].kind == Kind::Heading && field.after.is_empty() && (1..=2).contains(&clause.len());
        (is_path || is_result).then_some(field)
    }

    /// Whether the first word after the value is one of `words`.
    pub fn is_followed_by(&self, words: &[&str]) -> bool {
        self.after.first().is_some_and(|token| token.is(words))
    }
}

/// In `120 nodes, cost:` only the words since the comma are the label.
fn since_last_comma<'a, 't>(line: &str, label: &'a [Token<'t>]) -> &'a [Token<'t>] {
    let is_parted = |pair: &[Token]| line[pair[0].end()..pair[1].at].contains([',', ';', '|']);
    &label[label.windows(2).rposition(is_parted).map_or(0, |index| index + 1)..]
}
