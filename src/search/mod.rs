//! The searches: one file an algorithm, with shared limits and counters. No printing.

mod algorithm;
mod astar;
mod bfs;
mod bucket_queue;
mod canonical;
mod cores;
mod dfs;
mod dijkstra;
mod guides;
mod idastar;
mod meter;
mod outcome;
mod quick;
mod small_boards;
mod solver;
mod space;
mod sweep;
#[cfg(test)]
mod tests;
mod tour;

pub use algorithm::{Algorithm, Mark, Method};
pub use meter::Limits;
pub use outcome::{Counters, Limit, Outcome, Solution, Stop};
pub use solver::Solver;
