//! What one line of an answer states.

use std::ops::Range;

use super::fields::{self, Field};
use super::steps::Steps;
use super::tokens::{Kind, Token, has_direction, mentions, move_of};
use super::vocabulary::{ANSWER, COST, ENDPOINTS, FILLERS, INFINITY, LENGTH, METRICS, NOTHING, PATH, SEARCH, STEP};
use super::{Cost, prose};
use crate::input::boards::Label;

#[derive(Debug, Default)]
pub struct Statement {
    pub cost: Option<Cost>,
    pub length: Option<u64>,
    /// A number that may be the cost or the length, as after a heading or beside a path.
    pub bare_number: Option<u64>,
    pub no_solution: bool,
    /// The line has a label such as `Path:`, so a list of moves begins on it or after it.
    pub opens_list: bool,
    /// The list is written as `[]` or `none`.
    pub list_is_empty: bool,
    pub steps: Steps,
    /// Where the line has something that may be a board or a row of one.
    pub cells: Option<Range<usize>>,
    pub board_label: Option<Label>,
}

pub fn of(line: &str, tokens: &[Token]) -> Statement {
    let mut statement = Statement::default();
    match tokens {
        // The legend of our own solution files names all four moves.
        [first, second, ..] if first.is(&["moves"]) && second.is(&["are"]) => {}
        [] => statement.list_is_empty = line.trim() == "[]",
        [only] if only.is(NOTHING) => statement.list_is_empty = true,
        _ => statement.read(line, tokens),
    }
    statement
}

/// How many tokens `Step 3`, `Move 3:` or `3.` take at the start of a line.
fn step_number_length(line: &str, tokens: &[Token]) -> usize {
    let is_closed = |number: &Token| line[number.end()..].starts_with(['.', ')', ':']);
    let length = match tokens {
        [word, number, ..] if number.is_number() && (word.is(&["step"]) || (word.is(STEP) && is_closed(number))) => 2,
        [number, _, ..] if number.is_number() && is_closed(number) && line[..number.at].trim().is_empty() => 1,
        _ => return 0,
    };
    length + usize::from(tokens.get(length).is_some_and(|token| token.kind == Kind::Colon))
}

impl Statement {
    fn read(&mut self, line: &str, tokens: &[Token]) {
        self.no_solution = prose::denies_a_solution(line, tokens);
        self.length = prose::says_already_solved(tokens).then_some(0);
        let (step_number, tokens) = tokens.split_at(step_number_length(line, tokens));
        // The figures on the line of one step are that step's, not the path's.
        let is_step = !step_number.is_empty() || tokens.first().is_some_and(|token| token.is(STEP));
        let start = if step_number.is_empty() { 0 } else { tokens.first().map_or(line.len(), |token| token.at) };
        for (index, field) in fields::of(line, tokens, start).iter().enumerate() {
            match index {
                0 => self.read_opening(field, is_step),
                _ if mentions(field.label, SEARCH) => {}
                _ if is_step => self.read_step(field),
                _ => self.read_labelled(field, line),
            }
            if is_step {
                self.bare_number = None;
            } else {
                let (cost, length) = prose::figures(field.clause, !field.label.is_empty());
                self.cost = cost.map(Cost::Whole).or(self.cost.take());
                self.length = length.or(self.length);
            }
        }
    }

    /// The part of a line before any label.
    fn read_opening(&mut self, field: &Field, is_step: bool) {
        let Field { value, after, .. } = *field;
        let is_annotated =
            after.is_empty() || mentions(after, &["cost", "depth", "g", "f", "h"]) || field.is_followed_by(ENDPOINTS);
        if has_direction(value) && (is_step || is_annotated || value.len() > 2) {
            self.take_steps(value, after);
        } else if is_step && mentions(value, FILLERS) {
            self.take_steps(value, &[]);
        } else if value.iter().any(Token::is_data) && (after.is_empty() || value.len() > 2 || value[0].text.len() > 8) {
            self.cells = Some(field.span.clone());
        } else if value.is_empty() && after.len() <= 3 {
            self.board_label = board_label(after);
        }
    }

    fn read_step(&mut self, field: &Field) {
        if has_direction(field.value) {
            self.take_steps(field.value, &[]);
        } else if field.value.len() > 3 {
            self.cells.get_or_insert(field.span.clone());
        }
    }

    fn read_labelled(&mut self, field: &Field, line: &str) {
        let (Field { label, value, .. }, text) = (field, &line[field.span.clone()]);
        if names_cost(label, line) {
            return self.read_cost(field, text);
        }
        let is_heading = label.iter().any(|token| token.kind == Kind::Heading);
        let names_path = mentions(label, PATH) && !mentions(label, &["length", "number"]);
        let names_result = is_heading || names_path || (mentions(label, &["distance"]) && !mentions(label, METRICS));
        // `Moves (1): 2` and `Path: [2]` list one tile.
        let is_list = names_path && (label.iter().any(Token::is_data) || text.trim_start().starts_with(['[', '(']));
        match value {
            [Token { kind: Kind::MinusOne, .. }] if names_result || mentions(label, LENGTH) => self.no_solution = true,
            // Nine digits are a board.
            [Token { kind: Kind::Number(number), text, .. }] if !is_list && text.len() < 9 => {
                if mentions(label, LENGTH) && self.cells.is_none() {
                    self.length = Some(*number);
                } else if names_result && field.after.is_empty() {
                    self.bare_number = Some(*number);
                }
            }
            _ if board_label(label).is_some() && !names_path => {
                self.board_label = board_label(label);
                self.cells = (!value.is_empty()).then(|| field.span.clone());
            }
            _ if names_path || (is_heading && (!value.is_empty() || field.is_followed_by(NOTHING))) => {
                self.read_list(field, text);
            }
            _ if mentions(label, ANSWER) && has_direction(value) && field.after.is_empty() => {
                self.read_list(field, text)
            }
            _ => {}
        }
    }

    fn read_cost(&mut self, field: &Field, text: &str) {
        let odd = |written: &str| Some(Cost::Odd(written.to_owned()));
        let Some((figure, rest)) = field.value.split_first() else {
            if field.is_followed_by(NOTHING) || mentions(field.after, INFINITY) {
                (self.cost, self.no_solution) = (odd(field.after[0].text), true);
            }
            return;
        };
        let is_negative = text.starts_with(' ') && text.trim_start().starts_with(&format!("-{}", figure.text));
        match figure.kind {
            Kind::MinusOne => (self.cost, self.no_solution) = (odd(figure.text), true),
            Kind::Number(_) if is_negative => self.cost = odd(&format!("-{}", figure.text)),
            Kind::Number(cost) => self.cost = Some(Cost::Whole(cost)),
            Kind::Decimal if figure.text.parse() == Ok(0.0) => self.cost = Some(Cost::Whole(0)),
            Kind::Decimal if !field.is_followed_by(&["s", "sec", "seconds", "ms"]) => self.cost = odd(figure.text),
            _ => return,
        }
        if has_direction(rest) {
            self.steps.take(rest, field.after);
        }
    }

    fn read_list(&mut self, field: &Field, text: &str) {
        self.opens_list = true;
        if has_direction(field.value) {
            self.take_steps(field.value, field.after);
        } else if !field.value.is_empty() {
            self.cells = Some(field.span.clone());
        } else if field.is_followed_by(NOTHING) || text.trim().starts_with("[]") {
            self.list_is_empty = true;
        } else if let [word] = field.after
            && is_mostly_moves(word.text)
        {
            self.steps.stray = Some(word.text.to_owned());
        }
    }

    fn take_steps(&mut self, list: &[Token], after: &[Token]) {
        self.bare_number = self.steps.take(list, after).or(self.bare_number);
    }
}

/// `Dijkstra (tile cost):` and `Least-cost moves:` do not name a cost.
fn names_cost(label: &[Token], line: &str) -> bool {
    label.iter().rposition(|token| token.is(COST)).is_some_and(|at| {
        !line[label[at].end()..].starts_with(')') && !mentions(&label[at..], &["moves", "steps", "actions", "sequence"])
    })
}

/// Such as `RUXD`: a path with a slip in it.
fn is_mostly_moves(word: &str) -> bool {
    4 * word.bytes().filter_map(move_of).count() >= 3 * word.len()
}

fn board_label(words: &[Token]) -> Option<Label> {
    match (mentions(words, &["start", "initial", "input"]), mentions(words, &["goal", "target"])) {
        (true, false) => Some(Label::Start),
        (false, true) => Some(Label::Goal),
        _ => None,
    }
}
