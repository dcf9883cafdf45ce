//! The flags that several commands share. A command takes only the groups that act on it.
//!
//! `-h` shows the flags that most people need. The others have `hide_short_help`, and a heading for `--help`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use super::values::{GoalFlag, one_of, parse_goal};
use crate::answers::verdict::Directions;
use crate::config::{Options, Pick, Seconds};
use crate::heuristic::Heuristic;
use crate::input::TwoBoards;
use crate::output::Format;
use crate::puzzle::{CostModel, MoveOrder};
use crate::search::{GoalTest, Mark, PathChoice, Ties, Weight};
use crate::support::size::Size;

pub const FILES: &str = "Files";
pub const SEARCHES: &str = "Settings of a search";
pub const MARKING: &str = "Marking";
pub const LIMITS: &str = "Limits";

/// A group of flags that override the config file.
pub trait Flags {
    fn apply(self, options: &mut Options);
}

/// The flags of every command that reads the config.
#[derive(clap::Args)]
#[group(skip)]
pub struct ProjectFlags {
    /// The goal: auto, spiral, blank-last, blank-first, a board such as "1 2 3 / 8 0 4 / 7 6 5", or a file with one
    #[arg(long, value_parser = parse_goal)]
    goal: Option<GoalFlag>,
    /// The config file [default: config.toml, if there is one]
    #[arg(long, value_name = "FILE", help_heading = FILES, hide_short_help = true)]
    config: Option<PathBuf>,
    /// The most room that pattern tables may take, in memory and in the cache [default: 4GiB]
    #[arg(long, value_name = "SIZE", help_heading = LIMITS, hide_short_help = true)]
    table_limit: Option<Size>,
}

impl Flags for ProjectFlags {
    fn apply(self, options: &mut Options) {
        if let Some(GoalFlag { goal, file }) = self.goal {
            options.goal = Some(goal);
            options.goal_file = file;
        }
        options.config = self.config;
        options.table_limit = self.table_limit.map(|size| size.0);
    }
}

/// The flags of every command that runs searches.
#[derive(clap::Args)]
#[group(skip)]
pub struct SearchLimits {
    /// The time for each search, whether ours or that of a program that is run [default: 60, and 20 for a program]
    #[arg(long, value_name = "SECONDS", help_heading = LIMITS, hide_short_help = true)]
    time_limit: Option<Seconds>,
    /// The memory for each search, whether ours or that of a program that is run
    /// [default: 2GiB, and 1GiB for a program]
    #[arg(long, value_name = "SIZE", help_heading = LIMITS, hide_short_help = true)]
    memory_limit: Option<Size>,
}

impl Flags for SearchLimits {
    fn apply(self, options: &mut Options) {
        options.time_limit = self.time_limit.map(|seconds| seconds.0);
        options.memory_limit = self.memory_limit.map(|size| size.0);
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct JobsFlag {
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", help_heading = LIMITS, hide_short_help = true)]
    jobs: Option<NonZeroUsize>,
}

impl Flags for JobsFlag {
    fn apply(self, options: &mut Options) {
        options.jobs = self.jobs;
    }
}

/// The flags of every command that reads puzzles and runs algorithms on them.
#[derive(clap::Args)]
#[group(skip)]
pub struct PuzzleFlags {
    /// The algorithms, with commas between them: bfs, dfs, ids, dijkstra, greedy, astar, idastar, quick or auto
    ///
    /// If the config has entries of that name, they are used with their settings.
    #[arg(short, long, value_name = "NAMES", value_delimiter = ',')]
    algorithm: Vec<Pick>,
    /// What a move costs: unit, tile or tile-plus-displaced
    ///
    /// BFS, DFS and IDS go on counting moves when they run beside an algorithm that searches by cost.
    #[arg(long, value_name = "MODEL")]
    cost: Option<CostModel>,
    #[command(flatten)]
    project: ProjectFlags,
    /// What a file of boards without labels holds: start-goal (in pairs), puzzles, or auto
    #[arg(long, value_name = "READING", help_heading = FILES, hide_short_help = true)]
    two_boards: Option<TwoBoards>,
    /// Replace files that tilesolve did not write, but never an input or a file that you have edited
    #[arg(long, help_heading = FILES, hide_short_help = true)]
    force: bool,
    /// The order in which the blank's moves are tried [default: LURD]
    #[arg(long, help_heading = SEARCHES, hide_short_help = true)]
    order: Option<MoveOrder>,
    #[command(flatten)]
    limits: SearchLimits,
}

impl Flags for PuzzleFlags {
    fn apply(self, options: &mut Options) {
        options.algorithms = self.algorithm;
        options.cost = self.cost;
        options.two_boards = self.two_boards;
        options.force = self.force;
        options.order = self.order;
        self.project.apply(options);
        self.limits.apply(options);
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct HeuristicFlag {
    /// The estimate of greedy, astar and idastar: auto, none, displaced, euclidean, manhattan, linear-conflict or
    /// patterns
    #[arg(long, value_name = "NAME", help_heading = SEARCHES, hide_short_help = true)]
    heuristic: Option<Heuristic>,
}

impl Flags for HeuristicFlag {
    fn apply(self, options: &mut Options) {
        options.heuristic = self.heuristic;
    }
}

/// The flags of every command that shows or stores our own paths.
#[derive(clap::Args)]
#[group(skip)]
pub struct SolvingFlags {
    #[command(flatten)]
    puzzles: PuzzleFlags,
    #[command(flatten)]
    heuristic: HeuristicFlag,
    /// Make quick do about N times the work, for a shorter path [default: 1]
    ///
    /// Work is counted in boards, so the path is the same on every machine. At the time limit, quick returns its best
    /// path so far. `check` then exits with 3, because that path is not reproducible.
    #[arg(long, value_name = "N", help_heading = SEARCHES, hide_short_help = true)]
    effort: Option<NonZeroU32>,
    /// Which cheapest path idastar returns: canonical (the first in the move order), or any, which is found sooner
    #[arg(long, value_name = "WHICH", help_heading = SEARCHES, hide_short_help = true)]
    path: Option<PathChoice>,
    #[command(flatten)]
    jobs: JobsFlag,
}

impl Flags for SolvingFlags {
    fn apply(self, options: &mut Options) {
        self.puzzles.apply(options);
        self.heuristic.apply(options);
        options.effort = self.effort;
        options.path = self.path;
        self.jobs.apply(options);
    }
}

/// The points on which courses define one search differently.
#[derive(clap::Args)]
#[group(skip)]
pub struct VariantFlags {
    /// When a board is marked as seen: push, pop, lazy or none
    #[arg(long, value_name = "WHEN", help_heading = SEARCHES, hide_short_help = true)]
    mark: Option<Mark>,
    /// Which of several boards with one priority is popped: the first or the last to arrive
    #[arg(long, value_name = "WHICH", help_heading = SEARCHES, hide_short_help = true)]
    ties: Option<Ties>,
    /// When a board is tested for the goal: pop or push
    #[arg(long, value_name = "WHEN", help_heading = SEARCHES, hide_short_help = true)]
    goal_test: Option<GoalTest>,
    /// What astar multiplies its estimate by
    #[arg(long, value_name = "W", help_heading = SEARCHES, hide_short_help = true)]
    weight: Option<Weight>,
    /// The longest path that is looked for, by any search but idastar and quick
    #[arg(long, value_name = "MOVES", help_heading = SEARCHES, hide_short_help = true)]
    depth_limit: Option<u32>,
}

impl Flags for VariantFlags {
    fn apply(self, options: &mut Options) {
        options.variant.mark = self.mark;
        options.variant.ties = self.ties;
        options.variant.goal_test = self.goal_test;
        options.variant.weight = self.weight;
        options.variant.depth_limit = self.depth_limit;
    }
}

/// The flags that override the rubric in `[grading]`.
#[derive(clap::Args)]
#[group(skip)]
pub struct RubricFlags {
    /// Whose moves the directions in an answer name: blank, tile, or auto for whichever fits
    #[arg(long, value_name = "WHOSE", help_heading = MARKING, hide_short_help = true)]
    directions: Option<Directions>,
    /// Demand the exact path that the move order gives, and not just any cheapest one
    #[arg(long, help_heading = MARKING, hide_short_help = true)]
    strict: bool,
}

impl RubricFlags {
    pub fn are_given(&self) -> bool {
        self.directions.is_some() || self.strict
    }
}

impl Flags for RubricFlags {
    fn apply(self, options: &mut Options) {
        options.directions = self.directions;
        options.strict = self.strict;
    }
}

/// The flags of every command that marks someone else's answers.
#[derive(clap::Args)]
#[group(skip)]
pub struct MarkingFlags {
    #[command(flatten)]
    puzzles: PuzzleFlags,
    #[command(flatten)]
    rubric: RubricFlags,
    /// Keep the expected answers out of the messages; verify and grade also keep the boards out
    #[arg(long, help_heading = MARKING, hide_short_help = true)]
    hide_expected: bool,
    #[command(flatten)]
    jobs: JobsFlag,
}

impl Flags for MarkingFlags {
    fn apply(self, options: &mut Options) {
        self.puzzles.apply(options);
        self.rubric.apply(options);
        options.hide_expected = self.hide_expected;
        self.jobs.apply(options);
    }
}

/// The flags that ask for the verdicts in a form for other programs.
#[derive(clap::Args)]
#[group(skip)]
pub struct ReportingFlags {
    /// Print one record for each answer
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::ALL, Format::name))]
    #[arg(help_heading = FILES, hide_short_help = true)]
    pub print: Option<Format>,
    /// Also write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = FILES, hide_short_help = true)]
    pub junit: Option<PathBuf>,
}
