//! Compares fresh solutions with the goldens, and rewrites the goldens.

mod bless;
mod compare;
mod meaning;
mod orphans;
mod reader;

pub use bless::{Blessed, Blessing};
pub use compare::{Comparison, Difference};
pub use meaning::{by_meaning, read_parts};
pub use orphans::orphans;

use crate::output::solution::Section;
use crate::search::Algorithm;

/// Which sections of a golden a run speaks for.
#[derive(Debug, Clone, Copy)]
pub enum Scope<'a> {
    All,
    /// Only those of the algorithms that `-a` picked.
    Only(&'a [Algorithm]),
}

impl Scope<'_> {
    fn covers(self, section: &Section) -> bool {
        match self {
            Self::All => true,
            Self::Only(algorithms) => algorithms.iter().any(|algorithm| algorithm.method() == section.method),
        }
    }
}
