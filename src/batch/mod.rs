//! Finds the puzzle files, solves them in parallel, and guards what is written.

mod destination;
mod discover;
mod error;
mod gate;
mod load;
mod log;
mod paths;
mod print;
mod project;
mod receipts;
mod run;
mod shard;
mod solve;

pub use destination::{Destination, check_report_folder};
pub use discover::{Discovery, Source, discover, is_clutter, is_paperwork};
pub use error::{Error, ErrorKind};
pub use gate::{Gate, Kind, Output, Refusal};
pub use load::{Item, items, load};
pub use log::{Event, Log, Status};
pub use paths::{folded, resolved};
pub use project::{Project, Selection};
pub use receipts::clear as clear_receipts;
pub use run::{Effort, run, solve_each};
pub use shard::{Shard, ShardBy};
pub use solve::{PuzzleResult, SolveSummary};
