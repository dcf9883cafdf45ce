//! `tilesolve check`

pub mod bless;
mod compare;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Console;
use super::flags::Common;
use super::marking::Rules;
use crate::batch::{self, Destination, Item, Shard, Source};
use crate::config::{Overrides, Settings};
use crate::golden::{self, Scope};
use crate::output::junit;
use crate::support::atomic_file;

/// Solve afresh and compare with the goldens
///
/// Line ends and trailing spaces are ignored. A missing golden fails, and so does an orphaned one when
/// the whole configured set is checked. With -a, only those algorithms' sections are compared or blessed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilesolve check            compare every configured puzzle with its golden
  tilesolve check --bless    accept the fresh results as the goldens")]
pub struct Args {
    /// Files, folders or globs [default: the configured puzzles]
    puzzles: Vec<PathBuf>,
    /// Rewrite the goldens that changed, and remove orphaned ones
    #[arg(long, conflicts_with_all = ["compare", "junit"])]
    bless: bool,
    /// What must agree
    #[arg(long, value_name = "WHAT", default_value = "text", ignore_case = true)]
    compare: Compare,
    #[command(flatten)]
    rules: Rules,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// The folder of goldens [default: expected]
    #[arg(long, value_name = "DIR")]
    expected: Option<PathBuf>,
    /// The folder of solution files, which is never read as puzzles [default: solutions]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Do only the Kth of N parts of the files
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Compare {
    /// The text of the solution file
    Text,
    /// What the golden says, in any form, judged as `verify` would
    Meaning,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let blesses_named_files = args.bless && !args.puzzles.is_empty() && args.expected.is_none();
    let mut settings =
        Settings::resolve(Overrides { output: args.output, expected: args.expected, ..args.common.into() })?;
    args.rules.apply(&mut settings.grading);
    let found = batch::discover(&args.puzzles, &settings);
    batch::check_report_file(args.junit.as_deref(), found.sources.iter().map(|source| &source.path))?;
    found.notes.iter().for_each(|note| console.note(note));
    ensure!(!found.sources.iter().any(Source::is_stdin), "standard input has no golden; name a file, or use `verify`");
    batch::check_destinations(&found, &settings, Destination::Goldens)?;
    if blesses_named_files {
        batch::check_goldens_are_their_own(&found, &settings)?;
    }
    let shard = args.shard.unwrap_or_default();
    let files = batch::load(shard.select(&found.sources), &settings);
    let items = batch::items(&files);
    // With a puzzle folder missing or unreadable, its goldens would all look orphaned.
    let is_whole_set = args.puzzles.is_empty() && found.sources.iter().all(|source| source.fault.is_none());
    let orphans =
        if is_whole_set && shard.is_first() { golden::orphans(&found.sources, &settings) } else { Vec::new() };
    console.begin(items.len());
    if args.bless {
        bless::run(&items, &orphans, &settings, console);
        return Ok(());
    }
    let cases = compare::run(&items, &orphans, args.compare, &settings, console);
    if let Some(path) = &args.junit {
        atomic_file::replace(path, junit::document("goldens", &cases))?;
    }
    Ok(())
}

fn golden_path(item: Item, settings: &Settings) -> PathBuf {
    settings.expected.join(item.file.source.solution().unwrap_or_default())
}

fn scope<'a>(item: Item, settings: &'a Settings) -> Scope<'a> {
    match item.puzzle() {
        Ok(puzzle) if settings.algorithms.picked => Scope::Only(settings.algorithms.for_shape(puzzle.shape())),
        _ => Scope::All,
    }
}
