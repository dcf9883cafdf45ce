//! Finds the puzzle files, solves them in parallel, and writes the results.

mod discover;
mod guard;
mod load;
mod paths;
mod run;
mod shard;
mod writer;

pub use discover::{Discovery, Source, discover, is_clutter, is_paperwork};
pub use guard::{
    Destination, check_destinations, check_goldens_are_their_own, check_report_file, check_report_folder,
    holds_a_solution,
};
pub use load::{Item, items, load};
pub use paths::resolved;
pub use run::{Effort, run, solve_each};
pub use shard::Shard;
pub use writer::SolutionWriter;
