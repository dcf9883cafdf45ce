//! The job of solving a folder: into solution files, or into printed records.

use std::io::Write;
use std::ops::ControlFlow;

use super::{Destination, Effort, Error, Item, Kind, Output, Project, Selection, Status, items, load, run};
use crate::config::Settings;
use crate::input::ParseError;
use crate::output::{Format, Printer, ResultRecord, Run, summary, unsolvable_advice};
use crate::puzzle::Puzzle;
use crate::search::Outcome;
use crate::support::atomic_file::{AtomicFile, WriteError};
use crate::support::text::shown;

/// What became of one puzzle, or of a file that holds none.
#[derive(Debug)]
#[non_exhaustive]
pub struct PuzzleResult<'a> {
    /// The file's name, with the puzzle's number if the file holds several.
    pub title: String,
    /// The puzzle, or why the file is invalid.
    pub puzzle: Result<&'a Puzzle, &'a ParseError>,
    /// One for each algorithm.
    pub runs: &'a [Run],
}

/// The totals of [`Project::solve`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveSummary {
    /// Puzzles for which every algorithm found a path.
    pub solved: usize,
    /// Puzzles that have no solution.
    pub unsolvable: usize,
    /// Puzzles on which a limit stopped a search.
    pub stopped: usize,
    /// Files that could not be found or read.
    pub invalid: usize,
    /// Solution files written.
    pub written: usize,
    /// The worst that happened.
    pub status: Status,
}

impl Project {
    /// Writes a solution file for each puzzle file, and shows `on_result` each puzzle in order.
    /// With [`Effort::Read`], the files are only read.
    ///
    /// ```
    /// use tilesolve::{Effort, Options, Project, Selection};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let folder = folder.path();
    /// # std::fs::create_dir(folder.join("puzzles"))?;
    /// # std::fs::write(folder.join("puzzles/sample1.txt"), "134 802 765")?;
    /// # std::fs::write(folder.join("config.toml"), "")?;
    /// let mut options = Options::default();
    /// options.config = Some(folder.join("config.toml"));
    ///
    /// let mut costs = Vec::new();
    /// let summary = Project::open(options)?.solve(&Selection::default(), Effort::Solve, |result| {
    ///     costs.extend(result.runs.iter().filter_map(|run| Some(run.outcome.solution()?.cost)));
    /// })?;
    /// assert_eq!((summary.solved, costs), (1, vec![4, 28, 11]));
    /// assert!(folder.join("solutions/sample1.txt").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(
        &self,
        selection: &Selection,
        effort: Effort,
        mut on_result: impl FnMut(PuzzleResult) + Send,
    ) -> Result<SolveSummary, Error> {
        let (settings, log) = (&self.settings, self.log());
        let (found, mut gate) = self.discover(&selection.puzzles);
        Destination::Solutions.check(&mut gate, &found, settings)?;
        let admit = |source| {
            let path = Destination::Solutions.path(source, settings).filter(|_| effort != Effort::Read);
            path.map(|path| gate.writes(&path, Kind::SOLUTION)).transpose()
        };
        let outputs: Vec<_> = selection.shard.select(&found.sources).map(admit).collect::<Result<_, _>>()?;

        let files = load(selection.shard.select(&found.sources), settings);
        let (items, mut outputs) = (items(&files), outputs.into_iter());
        let (mut writer, mut summary) = (SolutionWriter::default(), SolveSummary::default());
        let render = |item: Item, runs: &[Run]| item.entry(runs, settings.notation).text(item.is_first());
        log.begin(items.len());
        run(&items, settings, &self.solver(), effort, render, |item, runs, text| {
            log.review(item, runs);
            *match item.puzzle() {
                Err(_) => &mut summary.invalid,
                Ok(puzzle) if !puzzle.is_solvable() => &mut summary.unsolvable,
                Ok(_) if runs.iter().any(|run| run.outcome.solution().is_none()) => &mut summary.stopped,
                Ok(_) => &mut summary.solved,
            } += 1;
            on_result(PuzzleResult { title: item.title(), puzzle: item.puzzle(), runs });
            let output = item.is_first().then(|| outputs.next().flatten()).flatten();
            writer.write(output, &text, item.is_last()).unwrap_or_else(|error| log.error(error));
            ControlFlow::Continue(())
        });
        Ok(SolveSummary { written: writer.written, status: log.status(), ..summary })
    }

    /// Solves as [`Self::solve`] does, but hands the results to `print` as text, until it breaks.
    pub fn print(
        &self,
        selection: &Selection,
        effort: Effort,
        format: Format,
        mut print: impl FnMut(&str) -> ControlFlow<()> + Send,
    ) -> Status {
        let (settings, log, (found, _)) = (&self.settings, self.log(), self.discover(&selection.puzzles));
        let files = load(selection.shard.select(&found.sources), settings);
        let columns = match effort {
            Effort::Read => ResultRecord::READING_COLUMNS.to_vec(),
            Effort::Solve => ResultRecord::RESULT_COLUMNS.to_vec(),
            Effort::Measure => [ResultRecord::RESULT_COLUMNS, ResultRecord::STATS_COLUMNS].concat(),
        };
        let (items, printer) = (items(&files), Printer::new(format, &columns));
        let prose = |item: Item, runs: &[Run]| match item.puzzle() {
            Ok(puzzle) if effort == Effort::Read => summary::reading(&item.title(), puzzle),
            Err(_) if effort == Effort::Read => String::new(),
            _ => full_text(item, runs, settings, files.len() == 1),
        };
        let render = |item: Item, runs: &[Run]| printer.render(|| records(item, runs), || prose(item, runs));
        log.begin(items.len());
        let _ = print(&printer.header());
        run(&items, settings, &self.solver(), effort, render, |item, runs, text: String| {
            let flow = print(&text);
            log.review(item, runs);
            if let (Format::Text, Ok(puzzle), Some(Outcome::Unsolvable)) =
                (format, item.puzzle(), runs.first().map(|run| &run.outcome))
            {
                log.note(format_args!("{}: {}", item.title(), unsolvable_advice(puzzle)));
            }
            flow
        });
        log.status()
    }
}

#[derive(Default)]
struct SolutionWriter {
    /// The file in progress. After a failed write there is none, and its other entries are dropped.
    open: Option<(Output, AtomicFile)>,
    written: usize,
}

impl SolutionWriter {
    /// Appends to the open file, or to `next`. It takes the old one's place after its last entry.
    fn write(&mut self, next: Option<Output>, text: &str, is_last: bool) -> Result<(), WriteError> {
        let next = next.map(|output| output.begin().map(|file| (output, file))).transpose()?;
        let Some((output, mut file)) = next.or(self.open.take()) else { return Ok(()) };
        let failed = |cause| WriteError::new(output.path(), cause);
        file.write_all(text.as_bytes()).map_err(failed)?;
        if is_last {
            file.commit().map_err(failed)?;
            self.written += 1;
        } else {
            self.open = Some((output, file));
        }
        Ok(())
    }
}

fn records<'a>(item: Item<'a>, runs: &[Run]) -> Vec<ResultRecord<'a>> {
    let name = &item.file.source.name;
    match item.puzzle() {
        Err(error) => vec![ResultRecord::invalid(name, error)],
        Ok(puzzle) if runs.is_empty() => vec![ResultRecord::reading(name, item.number, puzzle)],
        Ok(puzzle) => runs.iter().map(|run| ResultRecord::result(name, item.number, puzzle, run)).collect(),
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
