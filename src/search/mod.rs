//! The searches, with shared limits and counters. No printing.

mod algorithms;
mod cores;
mod estimators;
mod meter;
mod method;
mod observer;
mod outcome;
mod shared;
mod solver;
mod space;
#[cfg(test)]
mod tests;

pub use meter::Limits;
pub use method::{Algorithm, Mark, Method};
pub use observer::{Step, Unobservable};
pub use outcome::{Counters, Limit, Outcome, Solution, Stop};
pub use solver::Solver;
