//! `tilesolve solve`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;

use super::Console;
use super::flags::{self, Common, one_of};
use crate::batch::{Effort, Selection, Shard, SolveSummary};
use crate::config::Options;
use crate::output::{Format, summary};
use crate::search::Method;
use crate::support::text::{counted, grouped, shown};

/// Solve puzzles and write a solution file for each (the default command)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilesolve solve                                solve the configured puzzles
  tilesolve solve big.txt -a idastar --cost tile the cheapest path on a large board
  echo 134 802 765 | tilesolve solve -           solve standard input and print the result")]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// Files, folders or globs, or - for standard input [default: the configured puzzles]
    puzzles: Vec<PathBuf>,
    /// The folder for solution files [default: solutions]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The folder of goldens, which is never read as puzzles or written [default: expected]
    #[arg(long, value_name = "DIR")]
    expected: Option<PathBuf>,
    /// Print the results in full, and write no files
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::ALL, Format::name))]
    print: Option<Format>,
    /// Count the work of each search, and time it
    #[arg(long)]
    stats: bool,
    /// Show how each file is read, and search nothing
    #[arg(long)]
    dry_run: bool,
    /// Do only the Kth of N parts of the files
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let options = Options { output: args.output, expected: args.expected, ..args.common.into() };
    let (cost, heuristic) = (options.cost.filter(|cost| !cost.counts_moves()), options.heuristic);
    let project = flags::open(options, console)?;
    let settings = &project.settings;
    if cost.is_some() && !settings.algorithms.any(Method::takes_cost) {
        console.note("--cost changes nothing, as BFS and DFS count moves; use it with `-a dijkstra`");
    }
    if heuristic.is_some() && !settings.algorithms.any(Method::takes_heuristic) {
        console.note("--heuristic changes nothing here; use it with `-a astar` or `-a idastar`");
    }
    let effort = match (args.dry_run, args.stats) {
        (true, _) => Effort::Read,
        (false, true) => Effort::Measure,
        (false, false) => Effort::Solve,
    };
    let named = if args.puzzles.is_empty() { &settings.puzzles } else { &args.puzzles };
    let must_print = args.dry_run || named.iter().any(|path| path.as_os_str() == "-");
    let selection = Selection { puzzles: args.puzzles, shard: args.shard.unwrap_or_default() };
    if let Some(format) = args.print.or(must_print.then_some(Format::Text)) {
        console.raise(project.print(&selection, effort, format, |text| {
            console.print(text);
            if console.is_open() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }));
        return Ok(());
    }
    let totals = project.solve(&selection, effort, |result| {
        if let (Ok(puzzle), false) = (result.puzzle, console.is_quiet()) {
            console.print(&summary::results(&result.title, puzzle, result.runs, settings.notation));
        }
    })?;
    console.raise(totals.status);
    // If no file was found, the error has said it all.
    if totals.written > 0 || totals.invalid == 0 {
        let written = counted(totals.written, "solution file");
        console.inform(&format!("\n{}. Wrote {written} to {}.\n", tally(&totals), shown(&settings.output)));
    }
    Ok(())
}

fn tally(totals: &SolveSummary) -> String {
    let others =
        [(totals.unsolvable, "with no solution"), (totals.stopped, "stopped by a limit"), (totals.invalid, "invalid")];
    let counts = [(totals.solved, "solved")].into_iter().chain(others.into_iter().filter(|&(count, _)| count > 0));
    counts.map(|(count, what)| format!("{} {what}", grouped(count as u64))).collect::<Vec<_>>().join(", ")
}
