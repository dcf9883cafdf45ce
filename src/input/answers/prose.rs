//! What a sentence says without a colon: `Solved in 12 moves at a cost of 63`, `There is no solution`.

use super::tokens::{Kind, Token, mentions};
use super::vocabulary::{COST, LENGTH, LINKS, SEARCH};

/// A sentence is short; the rest of a long line is a path.
const LONGEST_SENTENCE: usize = 40;

fn sentence<'a, 't>(tokens: &'a [Token<'t>]) -> &'a [Token<'t>] {
    &tokens[..tokens.len().min(LONGEST_SENTENCE)]
}

pub fn denies_a_solution(line: &str, tokens: &[Token]) -> bool {
    let words = sentence(tokens);
    // `command not found` is a crash, not an answer.
    let is_about_the_puzzle = words.len() <= 2 || mentions(words, &["solution", "path", "goal", "answer"]);
    let denies = |(index, token): (usize, &Token)| {
        let soon = &words[index + 1..words.len().min(index + 4)];
        let is_answered_no = mentions(soon.get(1..2).unwrap_or(&[]), &["no", "false"]);
        if token.is(&["unsolvable", "impossible", "unreachable", "insoluble", "infeasible", "unsolveable"]) {
            !is_answered_no && !is_in_a_file_name(line, token)
        } else if token.is(&["no"]) {
            mentions(soon, &["solution", "solutions", "path"])
                && !mentions(soon, &["of", "shorter", "cheaper", "better", "other"])
        } else if token.is(&["not", "cannot", "t"]) {
            mentions(soon, &["solvable", "solved", "solve", "reachable", "possible"])
                || (is_about_the_puzzle && mentions(soon, &["found", "find", "exist", "reach"]))
        } else {
            token.is(&["solvable"]) && is_answered_no
        }
    };
    words.iter().enumerate().any(denies)
}

fn is_in_a_file_name(line: &str, token: &Token) -> bool {
    let extension =
        line[token.end()..].trim_start_matches(|c: char| c.is_alphanumeric() || "_-".contains(c)).strip_prefix('.');
    line[..token.at].ends_with(['/', '\\']) || extension.is_some_and(|rest| rest.starts_with(char::is_lowercase))
}

/// Whether the line's figure is not the program's own result: `Expected cost: 11`, `Search cost: 13`.
pub fn is_an_aside(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(|first| first.is(&["expected", "average", "mean", "search"]))
}

pub fn says_already_solved(tokens: &[Token]) -> bool {
    let words = sentence(tokens);
    mentions(words, &["already"]) && mentions(words, &["solved", "goal"])
}

/// The cost and the length that a clause names: `with cost of 63`, `at depth 12`, `in 12 moves`, `Moves (4)`.
///
/// After `Cost:`, the `4` of `4 moves` is the cost, which `follows_cost` says.
pub fn figures(clause: &[Token], follows_cost: bool) -> (Option<u64>, Option<u64>) {
    let is = |token: Option<&Token>, words| token.is_some_and(|token| token.is(words));
    let (mut cost, mut length) = (None, None);
    for (index, token) in sentence(clause).iter().enumerate() {
        let Kind::Number(number) = token.kind else { continue };
        let mut earlier = clause[..index].iter().rev().filter(|token| !token.is(LINKS));
        let (label, qualifier) = (earlier.next(), earlier.next());
        // In `4 moves, 30 nodes` the word `moves` belongs to the number before it.
        let label_is_a_unit = is(label, &["moves", "steps"]) && qualifier.is_some_and(Token::is_number);
        let has_unit = is(clause.get(index + 1), &["moves", "steps", "move"]);
        if is(qualifier, SEARCH) && !has_unit {
            continue;
        }
        // `The cost of the path from the start to the goal is 11`.
        let subject = || clause[..index].iter().find(|token| token.is(COST) || token.is(LENGTH) || token.is(SEARCH));
        let ends_sentence =
            index > 0 && clause[index - 1].is(&["is", "was"]) && !clause[..index].iter().any(Token::is_number);
        if is(label, COST) || (ends_sentence && !has_unit && is(subject(), COST)) {
            cost = Some(number);
        } else if (is(label, LENGTH) && !label_is_a_unit) || (has_unit && (index > 0 || !follows_cost)) {
            length = Some(number);
        }
    }
    (cost, length)
}
