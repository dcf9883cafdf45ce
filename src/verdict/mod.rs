//! What one answer is worth. Every path is replayed; nothing is compared as text.
//!
//! A claim becomes [`Evidence`], and a [`Judge`] rules on that, asking the [`Key`] only for what it needs.

mod causes;
mod depth_first;
mod evidence;
mod key;
mod rules;
#[cfg(test)]
mod tests;

pub use evidence::Evidence;
pub use key::{Key, Solvers};
pub use rules::{Judge, NoKey};

use crate::input::Fault;
use crate::puzzle::Convention;
use crate::support::names::named_enum;

named_enum! {
    /// The outcome for one answer.
    #[non_exhaustive]
    pub enum Verdict as "verdict" {
        /// Any cheapest path or, for DFS, any legal one; or "no solution" where there is none.
        Correct = "correct",
        /// The right cost, but no path.
        CostOnly = "cost-only",
        /// A right path without its cost, where one is required.
        PathOnly = "path-only",
        /// A stated cost or length is wrong.
        WrongCost = "wrong-cost",
        /// A legal path, but a cheaper one exists.
        NotCheapest = "not-cheapest",
        /// A legal path that no depth-first search gives, where one is required.
        NotDfs = "not-dfs",
        /// A move that cannot be made.
        IllegalMove = "illegal-move",
        /// The path ends on another board.
        GoalNotReached = "goal-not-reached",
        /// "No solution" for a start that has one.
        WronglyUnsolvable = "wrongly-unsolvable",
        /// It is not clear what was meant, so a person should look.
        Unreadable = "unreadable",
        /// No answer was found.
        Missing = "missing",
        /// The program that was run did not finish in time.
        TimedOut = "timed-out",
        /// The program that was run failed, passed a limit, or could not be built.
        Crashed = "crashed",
    }
}

impl Verdict {
    /// Whether nothing in the answer is wrong, though something may be lacking.
    pub(crate) fn is_sound(self) -> bool {
        matches!(self, Self::Correct | Self::CostOnly | Self::PathOnly)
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

impl Directions {
    /// The required convention, or else the one under which more paths reach the goal.
    pub(crate) fn decide<'a>(self, answers: impl IntoIterator<Item = &'a Evidence>) -> Convention {
        let leans = answers.into_iter().map(Evidence::lean_to_tile);
        match self {
            Self::Auto if leans.fold((0, 0), |sum, lean| (sum.0 + lean.0, sum.1 + lean.1)) > (0, 0) => Convention::Tile,
            Self::Auto | Self::Blank => Convention::Blank,
            Self::Tile => Convention::Tile,
        }
    }
}

named_enum! {
    /// Which paths count as DFS.
    #[derive(Default)]
    pub enum DfsRule as "rule for DFS" {
        /// Any legal path to the goal.
        #[default]
        Any = "any",
        /// Only one that a depth-first search gives.
        Textbook = "textbook",
    }
}

/// What is demanded beyond a right path.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rubric {
    /// The exact path that the move order gives.
    pub strict: bool,
    pub require_cost: bool,
    pub dfs: DfsRule,
}

/// A verdict and its explanation, which is one printable line and never states the key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ruling {
    pub verdict: Verdict,
    fact: String,
    cause: Option<String>,
    /// What a person should look at.
    pub fault: Option<Fault>,
}

impl Ruling {
    pub fn new(verdict: Verdict, fact: impl Into<String>) -> Self {
        Self { verdict, fact: fact.into(), cause: None, fault: None }
    }

    fn unclear(fault: &Fault) -> Self {
        let fact = format!("The answer cannot be made out: line {}: {}.", fault.line, fault.reason);
        Self { fault: Some(fault.clone()), ..Self::new(Verdict::Unreadable, fact) }
    }

    fn because(self, cause: Option<String>) -> Self {
        Self { cause, ..self }
    }

    /// For when that has been said once for all the answers.
    pub fn leave_out_cost_model(&mut self) {
        self.cause.take_if(|cause| cause.contains(causes::ANOTHER_MODEL));
    }

    pub fn message(&self) -> String {
        self.cause.as_ref().map_or_else(|| self.fact.clone(), |cause| format!("{} {cause}", self.fact))
    }
}
