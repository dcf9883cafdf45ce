//! What one line of an answer states.

use super::tokens::{Kind, Token, move_of};
use crate::input::boards::Label;
use crate::puzzle::{Move, Tile};

const PATH_WORDS: &[&str] = &[
    "path",
    "moves",
    "steps",
    "solution",
    "actions",
    "sequence",
    "directions",
    "route",
    "tiles",
    "plan",
    "answer",
    "result",
];
const STEP_WORDS: &[&str] = &["step", "move", "action", "direction"];
const LENGTH_WORDS: &[&str] = &["length", "moves", "steps", "depth"];
/// A label with one of these is about the search, not its result.
const NOISE_WORDS: &[&str] = &[
    "time",
    "runtime",
    "elapsed",
    "seconds",
    "ms",
    "nodes",
    "node",
    "expanded",
    "expansions",
    "visited",
    "generated",
    "explored",
    "tested",
    "popped",
    "memory",
    "max",
    "maximum",
    "peak",
    "limit",
    "order",
    "ordering",
    "fringe",
    "frontier",
    "queue",
    "heuristic",
    "iterations",
];
/// Words that may stand between the moves of a list.
const FILLERS: &[&str] =
    &["move", "moved", "slide", "tile", "blank", "the", "to", "then", "and", "go", "direction", "action"];
const ENDPOINTS: &[&str] = &["start", "goal", "end", "none"];

/// Moves and tile numbers, in the order written.
#[derive(Debug, Default)]
pub struct Steps {
    pub directions: Vec<Move>,
    pub tiles: Vec<Tile>,
    /// The first word that is no move, if moves follow it.
    pub stray: Option<String>,
}

#[derive(Debug, Default)]
pub struct Statement {
    pub cost: Option<u64>,
    pub length: Option<u64>,
    /// A number straight after a heading or a word such as `Answer`.
    pub bare_number: Option<u64>,
    pub no_solution: bool,
    /// The line has a label such as `Path:`, so a list of moves begins on it or after it.
    pub opens_list: bool,
    /// The list is written as `[]` or `none`.
    pub list_is_empty: bool,
    pub steps: Steps,
    /// Where the line has something that may be a board or a row of one.
    pub cells: Option<std::ops::Range<usize>>,
    pub board_label: Option<Label>,
}

pub fn of(line: &str, tokens: &[Token]) -> Statement {
    let mut statement = Statement::default();
    // The legend of our own solution files names all four moves.
    if matches!(tokens, [first, second, ..] if first.is(&["moves"]) && second.is(&["are"])) {
        return statement;
    }
    statement.no_solution = denies_a_solution(tokens);
    let step_number = step_number_length(line, tokens);
    let is_step = step_number > 0 || tokens.first().is_some_and(|token| token.is(STEP_WORDS));
    let tokens = &tokens[step_number..];
    let line_start = if step_number > 0 { tokens.first().map_or(line.len(), |token| token.at) } else { 0 };

    // Each value runs from the start of the line, or from a colon, to the next label.
    let mut label: &[Token] = &[];
    let mut value_start = line_start;
    let mut clauses = tokens.split_inclusive(|token| token.kind == Kind::Colon).peekable();
    let mut is_first = true;
    while let Some(clause) = clauses.next() {
        let colon = clause.last().filter(|token| token.kind == Kind::Colon);
        let clause = &clause[..clause.len() - usize::from(colon.is_some())];
        let value = &clause[..value_length(clause)];
        let next_label = &clause[value.len()..];
        let value_end = next_label.first().or(colon).map_or(line.len(), |token| token.at);
        let text = value_start..value_end;
        if is_first {
            statement.read_opening(value, next_label, text, is_step);
        } else {
            statement.read_labelled(label, value, next_label, line, text, is_step);
        }
        // A label holds at least one word, so `Moves (4):` is all label.
        label = if next_label.is_empty() { clause } else { next_label };
        if !is_step {
            statement.read_prose(clause);
        }
        value_start = colon.map_or(line.len(), Token::end);
        if colon.is_some() && clauses.peek().is_none() {
            statement.read_labelled(label, &[], &[], line, value_start..line.len(), is_step);
        }
        is_first = false;
    }
    if tokens.is_empty() {
        statement.list_is_empty = line.trim() == "[]";
    }
    statement
}

/// How many tokens `Step 3`, `Move 3:` or `3.` take at the start of a line.
fn step_number_length(line: &str, tokens: &[Token]) -> usize {
    let is_number = |token: &Token| matches!(token.kind, Kind::Number(_));
    let is_closed = |number: &Token| line[number.end()..].starts_with(['.', ')', ':']);
    let length = match tokens {
        [word, number, ..]
            if is_number(number) && (word.is(&["step"]) || (word.is(STEP_WORDS) && is_closed(number))) =>
        {
            2
        }
        [number, _, ..] if is_number(number) && is_closed(number) && line[..number.at].trim().is_empty() => 1,
        _ => return 0,
    };
    length + usize::from(tokens.get(length).is_some_and(|token| token.kind == Kind::Colon))
}

fn is_blank_letter(token: &Token) -> bool {
    token.is(&["x", "b", "e"])
}

/// How many tokens at the start of a clause are moves, numbers, or words that go between them.
fn value_length(clause: &[Token]) -> usize {
    let belongs = |token: &Token| token.is_data() || token.is(FILLERS) || token.is(ENDPOINTS) || is_blank_letter(token);
    let run = &clause[..clause.iter().take_while(|token| belongs(token)).count()];
    run.iter().rposition(|token| token.is_data() || is_blank_letter(token)).map_or(0, |last| last + 1)
}

fn mentions(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| token.is(words))
}

fn has_direction(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token.kind, Kind::Direction(_) | Kind::Letters))
}

fn denies_a_solution(tokens: &[Token]) -> bool {
    let words = &tokens[..tokens.len().min(40)];
    let denies = |(index, token): (usize, &Token)| {
        let soon = &words[index + 1..words.len().min(index + 4)];
        let is_answered_no = mentions(soon.get(1..2).unwrap_or(&[]), &["no", "false"]);
        (token.is(&["unsolvable", "impossible", "unreachable", "insoluble", "infeasible", "unsolveable"])
            && !is_answered_no)
            || (token.is(&["no"]) && mentions(soon, &["solution", "solutions", "path"]) && !mentions(soon, &["of"]))
            || (token.is(&["not", "cannot", "t"])
                && mentions(soon, &["solvable", "solved", "reachable", "possible", "found", "exist"]))
            || (token.is(&["solvable"]) && is_answered_no)
    };
    words.iter().enumerate().any(denies)
}

impl Statement {
    /// The part of a line before any label.
    fn read_opening(&mut self, value: &[Token], after: &[Token], text: std::ops::Range<usize>, is_step: bool) {
        let is_annotated =
            after.is_empty() || mentions(after, &["cost", "depth", "g", "f", "h"]) || mentions(&after[..1], ENDPOINTS);
        if has_direction(value) && (is_step || is_annotated || value.len() > 2) {
            self.take_steps(value, after);
        } else if is_step && mentions(value, FILLERS) {
            self.take_steps(value, &[]);
        } else if value.iter().any(Token::is_data) && (after.is_empty() || value.len() > 2 || value[0].text.len() > 8) {
            self.cells = Some(text);
        } else if value.is_empty() && after.len() <= 3 {
            self.board_label = board_label(after);
        }
    }

    fn read_labelled(
        &mut self,
        label: &[Token],
        value: &[Token],
        after: &[Token],
        line: &str,
        text: std::ops::Range<usize>,
        is_step: bool,
    ) {
        // In `120 nodes, cost:` only the words since the last comma or number are the label.
        let starts_afresh = |pair: &[Token]| line[pair[0].end()..pair[1].at].contains([',', ';', '|']);
        let label = &label[label.windows(2).rposition(starts_afresh).map_or(0, |index| index + 1)..];
        if mentions(label, NOISE_WORDS) {
            return;
        }
        let is_heading = label.iter().any(|token| token.kind == Kind::Heading);
        let names_cost = label.iter().rposition(|token| token.is(&["cost", "costs"])).is_some_and(|at| {
            !line[label[at].end()..].starts_with(')')
                && !mentions(&label[at..], &["moves", "steps", "actions", "sequence"])
        });
        let names_path = mentions(label, PATH_WORDS) && !names_cost && !mentions(label, &["length", "number"]);
        let has_count = label.iter().any(Token::is_data);
        let is_list = line[text.clone()].trim_start().starts_with(['[', '(']);
        let says_none = value.is_empty() && mentions(&after[..after.len().min(1)], &["none", "null"]);
        match value {
            _ if is_step && has_direction(value) => self.take_steps(value, &[]),
            _ if is_step => self.cells = self.cells.take().or((value.len() > 3).then_some(text)),
            [Token { kind: Kind::MinusOne, .. }]
                if names_cost || names_path || is_heading || mentions(label, LENGTH_WORDS) =>
            {
                self.no_solution = true
            }
            [Token { kind: Kind::Number(number), .. }, ..] if names_cost => {
                self.cost = Some(*number);
                if has_direction(value) {
                    self.take_steps(&value[1..], after);
                }
            }
            [] if names_cost => self.no_solution |= says_none || mentions(after, &["inf", "infinity"]),
            [Token { kind: Kind::Number(number), text, .. }]
                if !(names_path && (has_count || is_list)) && text.len() < 9 =>
            {
                let is_counted = mentions(&after[..after.len().min(1)], NOISE_WORDS)
                    || mentions(&after[..after.len().min(1)], &["s", "states"]);
                if mentions(label, LENGTH_WORDS) && self.cells.is_none() {
                    self.length = Some(*number);
                } else if (is_heading || names_path) && !is_counted && after.is_empty() {
                    self.bare_number = Some(*number);
                }
            }
            _ if board_label(label).is_some() && !names_path => {
                self.board_label = board_label(label);
                self.cells = (!value.is_empty()).then_some(text);
            }
            _ if names_path || (is_heading && !value.is_empty()) => {
                self.opens_list = true;
                self.list_is_empty = says_none || (value.is_empty() && line[text.clone()].trim() == "[]");
                if has_direction(value) {
                    self.take_steps(value, after);
                } else if !value.is_empty() {
                    self.cells = Some(text);
                } else if let [word] = after
                    && word.text.bytes().filter(|&letter| move_of(letter).is_some()).count() * 4 >= word.text.len() * 3
                    && !says_none
                {
                    self.steps.stray = Some(word.text.to_owned());
                }
            }
            _ => {}
        }
    }

    /// Numbers that a sentence labels: `with cost of 63`, `at depth 12`, `in 12 moves`, `Moves (4)`.
    fn read_prose(&mut self, clause: &[Token]) {
        const LINKS: &[&str] = &["of", "is", "was", "equals"];
        for (index, token) in clause.iter().enumerate().take(40) {
            let Kind::Number(number) = token.kind else { continue };
            let mut earlier = clause[..index].iter().rev().filter(|token| !token.is(LINKS));
            let (before, qualifier) = (earlier.next(), earlier.next());
            let is = |token: Option<&Token>, words| token.is_some_and(|token| token.is(words));
            if is(qualifier, NOISE_WORDS) {
                continue;
            }
            if is(before, &["cost"]) {
                self.cost = Some(number);
            } else if is(before, LENGTH_WORDS)
                || (is(clause.get(index + 1), &["moves", "steps", "move"])
                    && (index > 0 || clause.len() == 2 && self.cost.is_none()))
            {
                self.length = Some(number);
            }
        }
    }

    fn take_steps(&mut self, value: &[Token], after: &[Token]) {
        let steps = &mut self.steps;
        for token in value {
            match token.kind {
                Kind::Direction(step) => steps.directions.push(step),
                Kind::Letters => steps.directions.extend(token.text.bytes().filter_map(move_of)),
                Kind::Number(tile) => steps.tiles.push(tile.try_into().unwrap_or(Tile::MAX)),
                _ if is_blank_letter(token) => steps.stray = Some(token.text.to_owned()),
                _ => {}
            }
        }
        // `RULD (4 moves)` ends with a count, not a tile.
        if steps.tiles.len() == 1
            && value.len() > 1
            && value.last().is_some_and(|last| matches!(last.kind, Kind::Number(_)))
            && !after.is_empty()
        {
            steps.tiles.clear();
        }
        if let [stray, next, ..] = after
            && has_direction(&[*next])
        {
            steps.stray = Some(stray.text.to_owned());
        }
    }
}

fn board_label(words: &[Token]) -> Option<Label> {
    match (mentions(words, &["start", "initial", "input"]), mentions(words, &["goal", "target"])) {
        (true, false) => Some(Label::Start),
        (false, true) => Some(Label::Goal),
        _ => None,
    }
}
