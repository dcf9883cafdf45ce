//! The two ends that a search can begin at.

use super::task::Task;
use crate::puzzle::Move;

#[derive(Clone, Copy)]
pub enum SearchDirection {
    Forwards,
    Backwards,
}

impl SearchDirection {
    pub const BOTH: [Self; 2] = [Self::Forwards, Self::Backwards];

    /// The task that a search in this direction solves.
    pub fn task(self, task: &Task) -> Task {
        match self {
            Self::Forwards => task.clone(),
            Self::Backwards => task.reversed(),
        }
    }

    /// Turns the path that such a search found into one from the start to the goal.
    pub fn path_from_start(self, found: Vec<Move>) -> Vec<Move> {
        match self {
            Self::Forwards => found,
            Self::Backwards => found.into_iter().rev().map(Move::opposite).collect(),
        }
    }
}
