//! Reads what someone else's program printed: sections, costs and paths, amid any other text.
//!
//! [`parts`] splits an answer by puzzle and [`heading`] finds the algorithms' sections. Each line is cut
//! into [`tokens`] and then [`fields`], [`statement`] says what it states, and [`section`] gathers that
//! into a claim.

mod fields;
mod heading;
mod json;
mod parts;
mod plain;
mod prose;
mod section;
mod statement;
mod steps;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;

pub use heading::method_named_in;
pub use parts::split_by_puzzle;

use crate::puzzle::{Board, Move, Puzzle, Tile};
use crate::search::Method;
use crate::support::text::quoted;
use heading::Topic;
use section::Section;

/// A path as it was written. Whose directions these are is not yet known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Path {
    Directions(Vec<Move>),
    Tiles(Vec<Tile>),
    Pairs(Vec<(Tile, Move)>),
    Boards(Vec<Board>),
}

/// A cost as it was written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cost {
    Whole(u64),
    /// Something that no path costs, such as `12.5`, `-1` or `inf`.
    Odd(String),
}

impl Cost {
    pub fn whole(&self) -> Option<u64> {
        if let Self::Whole(cost) = self { Some(*cost) } else { None }
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Whole(cost) => write!(f, "{cost}"),
            Self::Odd(written) => f.write_str(&quoted(written)),
        }
    }
}

/// What one section of an answer says.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Claim {
    pub cost: Option<Cost>,
    pub length: Option<u64>,
    /// A number with no label, which may be the cost or the length.
    pub bare_number: Option<u64>,
    pub no_solution: bool,
    pub path: Option<Path>,
    /// Why the path cannot be read, if there is one that cannot.
    pub fault: Option<String>,
}

impl Claim {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Everything that an answer says about one puzzle.
#[derive(Debug, Default)]
pub struct Answer {
    /// What stands before any heading.
    pub unheaded: Claim,
    /// The sections that say something, in order.
    pub sections: Vec<(Method, Claim)>,
    pub has_headings: bool,
}

impl Answer {
    pub fn read(text: &str, puzzle: &Puzzle) -> Self {
        let claims = claims_by_topic(json::as_lines(text).as_deref().unwrap_or(text), puzzle);
        let mut answer = Self { has_headings: claims.len() > 1, ..Self::default() };
        for (topic, claim) in claims {
            match topic {
                None => answer.unheaded = claim,
                Some(Topic::Method(method)) if !claim.is_empty() => answer.sections.push((method, claim)),
                Some(_) => {}
            }
        }
        answer
    }

    /// The claim for the `nth` algorithm that uses `method`.
    ///
    /// An answer without headings counts only if `is_meant`. A "no solution" or "already solved" that
    /// stands before any heading counts for every algorithm, since none of them changes it.
    pub fn claim(&self, method: Method, nth: usize, is_meant: bool) -> Option<&Claim> {
        let headed = self.sections.iter().filter(|(other, _)| *other == method).map(|(_, claim)| claim);
        let is_general = (self.unheaded.no_solution || self.unheaded.length == Some(0)) && self.unheaded.path.is_none();
        let applies = is_general || (is_meant && !self.has_headings && !self.unheaded.is_empty());
        headed.take(nth + 1).last().or(applies.then_some(&self.unheaded))
    }
}

/// Bounds the work that a file of nothing but headings can cause.
const MOST_SECTIONS: usize = 64;

/// The sections in order, after the one that stands before any heading.
fn claims_by_topic(text: &str, puzzle: &Puzzle) -> Vec<(Option<Topic>, Claim)> {
    let mut sections = vec![(None, Section::new(puzzle))];
    let (mut current, mut has_bare_heading, mut previous) = (0, false, "");
    let mut lines = text.lines().flat_map(|line| line.split('\r')).peekable();
    while let Some(line) = lines.next() {
        let previous = std::mem::replace(&mut previous, line);
        if sections[current].1.take_plain(line) {
            continue;
        }
        let mut tokens = tokens::of(line);
        if let Some(topic) = heading::take(&mut tokens) {
            if is_in_a_menu(previous, line, lines.peek().unwrap_or(&"")) {
                current = 0;
                continue;
            }
            // `BFS cost: 4` returns to a section, while a second bare `BFS` begins another.
            let is_bare = !tokens.iter().any(tokens::Token::is_data);
            has_bare_heading |= is_bare;
            let latest = sections.iter().rposition(|(known, _)| *known == Some(topic));
            let open =
                latest.filter(|&index| !(is_bare && sections[index].1.has_path()) || sections.len() >= MOST_SECTIONS);
            current = open.unwrap_or_else(|| {
                sections.push((Some(topic), Section::new(puzzle)));
                sections.len() - 1
            });
        }
        sections[current].1.take_line(line, &tokens);
    }
    let mut claims: Vec<_> = sections.into_iter().map(|(topic, section)| (topic, section.finish())).collect();
    if matches!(&claims[..], [(_, first), .., (_, last)] if first.path.is_some() && last.is_empty()) {
        move_claims_under_their_signatures(&mut claims);
    } else if !has_bare_heading {
        move_paths_under_their_headings(&mut claims);
    }
    claims
}

/// A program that asks which algorithm to run prints their names in a numbered list.
fn is_in_a_menu(previous: &str, line: &str, next: &str) -> bool {
    let follows = |earlier, later| {
        heading::item_number(earlier).zip(heading::item_number(later)).is_some_and(|(a, b)| b.checked_sub(a) == Some(1))
    };
    follows(previous, line) || follows(line, next)
}

/// Where each answer ends with a line such as `Solved using BFS`, it was gathered one section early.
fn move_claims_under_their_signatures(claims: &mut [(Option<Topic>, Claim)]) {
    let mut carried = Claim::default();
    claims.iter_mut().for_each(|(_, claim)| std::mem::swap(claim, &mut carried));
}

/// Where each path is printed before a line such as `BFS cost = 4`, it was gathered one section early.
fn move_paths_under_their_headings(claims: &mut [(Option<Topic>, Claim)]) {
    if matches!(claims, [(_, first), .., (_, last)] if first.path.is_some() && last.path.is_none()) {
        let mut carried = (None, None);
        for (_, claim) in claims {
            carried = (std::mem::replace(&mut claim.path, carried.0), std::mem::replace(&mut claim.fault, carried.1));
        }
    }
}
