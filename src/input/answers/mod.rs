//! Reads what someone else's program printed: sections, costs and paths, amid any other text.
//!
//! [`parts`] splits an answer by puzzle, [`heading`] finds the algorithms' sections, [`tokens`] cuts
//! up a line, [`statement`] says what the line states, and [`section`] gathers that into a claim.

mod heading;
mod parts;
mod plain;
mod section;
mod statement;
#[cfg(test)]
mod tests;
mod tokens;

pub use heading::method_named_in;
pub use parts::split_by_puzzle;

use crate::puzzle::{Board, Move, Puzzle, Tile};
use crate::search::Method;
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

/// What one section of an answer says.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Claim {
    pub cost: Option<u64>,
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
        let mut sections = vec![(None, Section::new(puzzle))];
        let mut current = 0;
        for line in text.lines().flat_map(|line| line.split('\r')) {
            if sections[current].1.take_plain(line) {
                continue;
            }
            let mut tokens = tokens::of(line);
            if let Some(topic) = heading::take(&mut tokens) {
                // `BFS cost: 4` returns to a section, while a second bare `BFS` begins another.
                let is_bare = !tokens.iter().any(tokens::Token::is_data);
                let latest = sections.iter().rposition(|(known, _)| *known == Some(topic));
                let open = latest
                    .filter(|&index| !(is_bare && sections[index].1.has_path()) || sections.len() >= MOST_SECTIONS);
                current = open.unwrap_or_else(|| {
                    sections.push((Some(topic), Section::new(puzzle)));
                    sections.len() - 1
                });
            }
            sections[current].1.take_line(line, &tokens);
        }
        let mut answer = Self { has_headings: sections.len() > 1, ..Self::default() };
        for (topic, section) in sections {
            match (topic, section.finish()) {
                (None, claim) => answer.unheaded = claim,
                (Some(Topic::Method(method)), claim) if !claim.is_empty() => answer.sections.push((method, claim)),
                _ => {}
            }
        }
        answer
    }

    /// The claim for the `nth` algorithm that uses `method`.
    ///
    /// An answer without headings counts only if `is_meant`. A "no solution" that stands before any
    /// heading counts for every algorithm, since none of them changes it.
    pub fn claim(&self, method: Method, nth: usize, is_meant: bool) -> Option<&Claim> {
        let headed = self.sections.iter().filter(|(other, _)| *other == method).map(|(_, claim)| claim);
        let is_general = self.unheaded.no_solution && self.unheaded.path.is_none();
        let applies = is_general || (is_meant && !self.has_headings && !self.unheaded.is_empty());
        headed.take(nth + 1).last().or(applies.then_some(&self.unheaded))
    }
}

/// Bounds the work that a file of nothing but headings can cause.
const MOST_SECTIONS: usize = 64;
