//! `tilesolve solve`

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;

use super::flags::{Common, Format};
use super::{Console, solver};
use crate::batch::{self, Destination, Effort, Item, Shard, SolutionWriter, Source};
use crate::config::{Overrides, Settings};
use crate::output::{Record, Run, csv, json, summary, unsolvable_advice};
use crate::puzzle::CostModel;
use crate::search::{Method, Outcome};
use crate::support::text::{counted, grouped, shown};

/// Solve puzzles and write a solution file for each (the default command)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilesolve solve                                solve the configured puzzles
  tilesolve solve big.txt -a idastar --cost tile the cheapest path on a large board
  echo 134 802 765 | tilesolve solve -           solve standard input and print the result")]
pub struct Args {
    /// Files, folders or globs, or - for standard input [default: the configured puzzles]
    puzzles: Vec<PathBuf>,
    /// The folder for solution files [default: solutions]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The folder of goldens, which is never read as puzzles or written [default: expected]
    #[arg(long, value_name = "DIR")]
    expected: Option<PathBuf>,
    /// Print the results in full, and write no files
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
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
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let flags = Overrides { output: args.output, expected: args.expected, ..args.common.into() };
    let (cost, heuristic) = (flags.cost.filter(|&cost| cost != CostModel::Unit), flags.heuristic);
    let settings = Settings::resolve(flags)?;
    if cost.is_some() && !settings.algorithms.any(Method::takes_cost) {
        console.note("--cost changes nothing, as BFS and DFS count moves; use it with `-a dijkstra`");
    }
    if heuristic.is_some() && !settings.algorithms.any(Method::takes_heuristic) {
        console.note("--heuristic changes nothing here; use it with `-a astar` or `-a idastar`");
    }
    let found = batch::discover(&args.puzzles, &settings);
    found.notes.iter().for_each(|note| console.note(note));
    let must_print = args.dry_run || found.sources.iter().any(Source::is_stdin);
    let format = args.print.or(must_print.then_some(Format::Text));
    if format.is_none() {
        batch::check_destinations(&found, &settings, Destination::Solutions)?;
    }
    let files = batch::load(args.shard.unwrap_or_default().select(&found.sources), &settings);
    let items = batch::items(&files);
    let effort = match (args.dry_run, args.stats) {
        (true, _) => Effort::Read,
        (false, true) => Effort::Measure,
        (false, false) => Effort::Solve,
    };
    console.begin(items.len());
    match format {
        Some(format) => print(&items, &settings, effort, format, console),
        None => write_files(&items, &settings, effort, console),
    }
    Ok(())
}

fn write_files(items: &[Item], settings: &Settings, effort: Effort, console: &Console) {
    let mut writer = SolutionWriter::new(&settings.output);
    let mut tally = Tally::default();
    let render = |item: Item, runs: &[Run]| item.entry(runs, settings.notation).text(item.is_first());
    batch::run(items, settings, &solver::new(settings, console), effort, render, |item, runs, text| {
        console.advance();
        console.review(item, runs);
        tally.count(item, runs);
        if let (Ok(puzzle), false) = (item.puzzle(), console.is_quiet()) {
            console.print(&summary::results(&item.title(), puzzle, runs, settings.notation));
        }
        writer.write(item, &text).unwrap_or_else(|error| console.error(error));
        ControlFlow::Continue(())
    });
    if items.iter().all(|item| item.file.source.fault.is_some()) && !items.is_empty() {
        return;
    }
    let written = counted(writer.written, "solution file");
    console.inform(&format!("\n{tally}. Wrote {written} to {}.\n", shown(&settings.output)));
}

fn print(items: &[Item], settings: &Settings, effort: Effort, format: Format, console: &Console) {
    let columns = match effort {
        Effort::Read => Record::READING_COLUMNS.to_vec(),
        Effort::Solve => Record::RESULT_COLUMNS.to_vec(),
        Effort::Measure => [Record::RESULT_COLUMNS, Record::STATS_COLUMNS].concat(),
    };
    if format == Format::Csv {
        console.print(&csv::row(&columns));
    }
    let is_one_file = items.last().is_some_and(|last| last.number == items.len());
    let render = |item: Item, runs: &[Run]| match (format, item.puzzle()) {
        (Format::Json, _) => records(item, runs).iter().map(json::line).collect(),
        (Format::Csv, _) => records(item, runs)
            .iter()
            .map(|record| csv::row(columns.iter().map(|column| record.cell(column))))
            .collect(),
        (Format::Text, Ok(puzzle)) if effort == Effort::Read => summary::reading(&item.title(), puzzle),
        (Format::Text, Err(_)) if effort == Effort::Read => String::new(),
        (Format::Text, _) => full_text(item, runs, settings, is_one_file),
    };
    batch::run(items, settings, &solver::new(settings, console), effort, render, |item, runs, text: String| {
        console.advance();
        console.print(&text);
        console.review(item, runs);
        if let (Format::Text, Ok(puzzle), Some(Outcome::Unsolvable)) =
            (format, item.puzzle(), runs.first().map(|run| &run.outcome))
        {
            console.note(format_args!("{}: {}", item.title(), unsolvable_advice(puzzle)));
        }
        if console.is_open() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
}

fn records<'a>(item: Item<'a>, runs: &[Run]) -> Vec<Record<'a>> {
    let name = &item.file.source.name;
    match item.puzzle() {
        Err(error) => vec![Record::invalid(name, error)],
        Ok(puzzle) if runs.is_empty() => vec![Record::reading(name, item.number, puzzle)],
        Ok(puzzle) => runs.iter().map(|run| Record::result(name, item.number, puzzle, run)).collect(),
    }
}

/// The solution file's text, with any counters, and with the file's name if there are several.
fn full_text(item: Item, runs: &[Run], settings: &Settings, is_one_file: bool) -> String {
    let mut entry = item.entry(runs, settings.notation);
    for (section, counters) in entry.sections.iter_mut().zip(runs.iter().filter_map(|run| run.counters)) {
        section.text += &format!("Work: {}\n", summary::work(&counters));
    }
    let mut text = entry.text(item.is_first());
    if !is_one_file && item.is_first() {
        text.insert_str(0, &format!("==> {} <==\n", shown(&item.file.source.path)));
    }
    if !is_one_file && item.is_last() {
        text.push('\n');
    }
    text
}

/// The closing count.
#[derive(Default)]
struct Tally {
    solved: usize,
    unsolvable: usize,
    stopped: usize,
    invalid: usize,
}

impl Tally {
    fn count(&mut self, item: Item, runs: &[Run]) {
        *match item.puzzle() {
            Err(_) => &mut self.invalid,
            Ok(puzzle) if !puzzle.is_solvable() => &mut self.unsolvable,
            Ok(_) if runs.iter().any(|run| run.outcome.solution().is_none()) => &mut self.stopped,
            Ok(_) => &mut self.solved,
        } += 1;
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} solved", grouped(self.solved as u64))?;
        let others =
            [(self.unsolvable, "with no solution"), (self.stopped, "stopped by a limit"), (self.invalid, "invalid")];
        others
            .iter()
            .filter(|(count, _)| *count > 0)
            .try_for_each(|&(count, what)| write!(f, ", {} {what}", grouped(count as u64)))
    }
}
