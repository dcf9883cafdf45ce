//! What one answer is worth, given the key. Every path is replayed; nothing is compared as text.

mod causes;
mod judge;
mod key;
#[cfg(test)]
mod tests;
mod walk;

pub use judge::{KeyBeaten, Rulings, judge};
pub use key::Key;

use crate::support::names::named_enum;

named_enum! {
    /// The outcome for one answer.
    pub enum Verdict as "verdict" {
        Correct = "correct",
        /// The right cost, but no path.
        CostOnly = "cost-only",
        WrongCost = "wrong-cost",
        NotCheapest = "not-cheapest",
        IllegalMove = "illegal-move",
        GoalNotReached = "goal-not-reached",
        WronglyUnsolvable = "wrongly-unsolvable",
        Unreadable = "unreadable",
        Missing = "missing",
    }
}

named_enum! {
    /// Whose movement the directions in an answer describe.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Directions as "convention for directions" {
        /// Whichever fits more of a student's answers.
        #[default]
        Auto = "auto",
        /// Where the blank goes.
        Blank = "blank",
        /// Where the tile goes.
        Tile = "tile",
    }
}

/// Whose movement the directions were taken to describe.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    Blank,
    Tile,
}

impl Convention {
    /// The required convention, or else the one under which more paths reach the goal.
    pub fn decide<'a>(setting: Directions, answers: impl IntoIterator<Item = &'a Rulings>) -> Self {
        let add = |(solved, legal): (i64, i64), rulings: &Rulings| {
            let (more_solved, more_legal) = rulings.evidence_for_tile();
            (solved + more_solved, legal + more_legal)
        };
        match setting {
            Directions::Tile => Self::Tile,
            Directions::Auto if answers.into_iter().fold((0, 0), add) > (0, 0) => Self::Tile,
            _ => Self::Blank,
        }
    }

    pub fn owner(self) -> &'static str {
        if self == Self::Blank { "blank" } else { "tile" }
    }
}

/// A verdict and its explanation, which is one printable line and never states the key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into() }
    }
}
