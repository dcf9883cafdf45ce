//! What one answer is worth. Every path is replayed; nothing is compared as text.
//!
//! A claim becomes [`Evidence`], and a [`Judge`] rules on that. It asks the [`ReferenceSolution`] only for what the
//! ruling needs.

mod causes;
mod depth_first;
mod description;
mod directions;
mod evidence;
mod figures;
mod fingerprint;
mod other_dfs;
mod reference;
mod replayed;
mod rubric;
mod rules;
mod ruling;
mod solvers;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_amid_noise;
mod verdicts;

pub use directions::Directions;
pub use evidence::Evidence;
pub use other_dfs::OtherDfs;
pub use reference::{NoReference, ReferenceSolution};
pub use rubric::{CostRule, DfsRule, Rubric};
pub use rules::Judge;
pub use ruling::{Ruling, Uncertainty};
pub use solvers::Solvers;
pub use verdicts::Verdict;
