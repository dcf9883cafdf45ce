//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::config::{Overrides, Pick, Seconds};
use crate::heuristic::Heuristic;
use crate::input::TwoBoards;
use crate::output::Notation;
use crate::puzzle::{CostModel, Goal, MoveOrder, Shape};
use crate::support::size::Size;

/// Flags that override the config file.
#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
#[group(skip)]
pub struct Common {
    /// The config file [default: config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Run these: bfs, dfs, dijkstra, astar, idastar, quick or auto
    #[arg(short, long, visible_alias = "algorithms", value_name = "NAMES", value_delimiter = ',')]
    algorithm: Vec<Pick>,
    /// auto, spiral, blank-last, blank-first, or a board such as "1 2 3 / 8 0 4 / 7 6 5"
    #[arg(long)]
    goal: Option<Goal>,
    /// What a move costs: unit, tile or tile-plus-displaced
    #[arg(long, value_name = "MODEL")]
    cost: Option<CostModel>,
    /// For astar and idastar: auto, none, displaced, manhattan, linear-conflict or patterns
    #[arg(long, value_name = "NAME")]
    heuristic: Option<Heuristic>,
    /// The order in which the blank's moves are tried [default: LURD]
    #[arg(long)]
    order: Option<MoveOrder>,
    /// How moves are written: letters, words or tiles
    #[arg(long)]
    notation: Option<Notation>,
    /// What a file of two unlabelled boards holds: auto, start-goal or puzzles
    #[arg(long, value_name = "READING")]
    two_boards: Option<TwoBoards>,
    /// The time for each search [default: 60]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// The memory for each search [default: 2GiB]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<Size>,
    /// The cap on pattern tables, in memory and in the cache [default: 4GiB]
    #[arg(long, value_name = "SIZE")]
    table_limit: Option<Size>,
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl From<Common> for Overrides {
    fn from(flags: Common) -> Self {
        Self {
            config: flags.config,
            algorithms: flags.algorithm,
            goal: flags.goal,
            cost: flags.cost,
            heuristic: flags.heuristic,
            order: flags.order,
            notation: flags.notation,
            two_boards: flags.two_boards,
            time_limit: flags.time_limit,
            memory_limit: flags.memory_limit,
            table_limit: flags.table_limit,
            jobs: flags.jobs,
            ..Self::default()
        }
    }
}

/// Reads `RxC`, or `N` for a square.
pub fn parse_shape(text: &str) -> Result<Shape, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Shape::new(rows, cols).map_err(|error| error.to_string()),
        _ => Err("write the rows and the columns, as in `4x4`".to_owned()),
    }
}

/// The value of `--print`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}
