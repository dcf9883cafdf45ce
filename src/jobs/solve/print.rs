//! The job of solving into printed records: from files, or from a stream.

use std::io::BufRead;
use std::ops::ControlFlow;
use std::sync::Mutex;

use crate::config::Settings;
use crate::input::{self, Contents};
use crate::output::{
    Format, GoalReminder, MeansTable, Printer, ResultColumns, ResultRecord, Run, summary, unsolvable_advice,
};
use crate::project::{Effort, Item, Log, Project, PuzzleSource, Selection, Shard, ShardBy, Status, run};
use crate::project::{LoadedFile, for_each_stretch, open};
use crate::search::{Outcome, Solver};
use crate::support::lock;
use crate::support::text::display_path;

impl Project {
    /// Solves as [`Self::solve`] does, but hands the results to `print` as text, until it breaks.
    pub fn print(
        &self,
        selection: &Selection,
        effort: Effort,
        format: Format,
        mut print: impl FnMut(&str) -> ControlFlow<()> + Send,
    ) -> Status {
        let log = self.log();
        let (found, _) = self.discover(&selection.puzzles);
        let (file_shard, board_shard) = match selection.shard_by {
            ShardBy::File => (selection.shard, Shard::default()),
            ShardBy::Board => (Shard::default(), selection.shard),
        };
        // This call is for its note, if the shard gets no file.
        file_shard.share(found.sources.len(), ShardBy::File, &log);
        let files = open(file_shard.select(&found.sources), &self.settings);
        let all_boards = files.iter().map(LoadedFile::item_count).sum();
        let own_boards = board_shard.share(all_boards, ShardBy::Board, &log);
        log.begin(own_boards);

        let job = PrintJob { stride: board_shard.count(), ..PrintJob::new(self, &log, &files, effort, format) };
        let mut means = MeansTable::default();
        let _ = print(&job.printer.header());
        let _ = for_each_stretch(&files, board_shard, |items| job.print(items, &mut means, &mut print));
        if format == Format::Text {
            let _ = print(&means.text());
        }
        log.status()
    }

    /// Reads one board a line, and hands `print` the results of each before it reads the next.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tilesolve::{Effort, Format, Method, Options, Pick, Project};
    ///
    /// let mut printed = String::new();
    /// let mut options = Options::default();
    /// options.algorithms = vec![Pick::Method(Method::Bfs)];
    /// Project::open(options)?.stream("134802765\n".as_bytes(), Effort::Solve, Format::Json, |text| {
    ///     printed += text;
    ///     ControlFlow::Continue(())
    /// });
    /// assert!(printed.contains(r#""moves":"RULD""#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stream(
        &self,
        lines: impl BufRead,
        effort: Effort,
        format: Format,
        mut print: impl FnMut(&str) -> ControlFlow<()> + Send,
    ) -> Status {
        let log = self.log();
        let source = PuzzleSource::new("-".as_ref());
        let file = LoadedFile { source: &source, content: Ok(Contents::endless()) };
        let job = PrintJob::new(self, &log, std::slice::from_ref(&file), effort, format);
        // A stream prints only results, so this table is never shown.
        let mut means = MeansTable::default();
        let _ = print(&job.printer.header());

        let mut next_number = 1;
        for instances in input::arrivals(lines, &self.settings.goal) {
            let items: Vec<Item> = file.items(next_number, &instances).collect();
            next_number += items.len();
            if job.print(&items, &mut means, &mut print).is_break() {
                break;
            }
        }
        log.status()
    }
}

struct PrintJob<'a> {
    settings: &'a Settings,
    log: &'a Log,
    solver: Solver,
    effort: Effort,
    format: Format,
    printer: Printer<'static>,
    has_several_files: bool,
    /// How far apart the numbers of the printed boards are. It is above 1 when the boards are divided among shards.
    stride: usize,
    goal_reminder: Mutex<GoalReminder>,
}

impl<'a> PrintJob<'a> {
    fn new(project: &'a Project, log: &'a Log, files: &[LoadedFile], effort: Effort, format: Format) -> Self {
        let settings = &project.settings;
        let columns = ResultColumns {
            has_ids: files.iter().any(|file| file.content.as_ref().is_ok_and(|contents| contents.has_ids)),
            has_results: effort != Effort::Read,
            has_labels: settings.algorithms.have_variants(),
            has_counters: effort == Effort::Measure,
        };
        Self {
            settings,
            log,
            solver: project.solver(),
            effort,
            format,
            printer: Printer::new(format, columns.names()),
            has_several_files: files.len() > 1,
            stride: 1,
            goal_reminder: Mutex::default(),
        }
    }

    /// Solves and prints the items in order until `print` breaks, and adds their runs to `means`.
    fn print(
        &self,
        items: &[Item],
        means: &mut MeansTable,
        print: &mut (impl FnMut(&str) -> ControlFlow<()> + Send),
    ) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        let render = |item: Item, runs: &[Run]| self.printer.render(|| records(item, runs), || self.prose(item, runs));
        let deliver = |item: Item, runs: &[Run], text: String| {
            flow = print(&text);
            self.log.review(item, runs);
            self.advise_on_goal(item, runs);
            means.add(runs);
            flow
        };
        run(items, self.settings, &self.solver, self.effort, render, deliver);
        flow
    }

    /// A record has the goal, and any advice. A solution file must not have advice, so that goes to the log.
    fn advise_on_goal(&self, item: Item, runs: &[Run]) {
        let (Format::Text, Ok(puzzle), Some(run)) = (self.format, item.puzzle(), runs.first()) else { return };
        if item.has_assumed_goal(self.settings)
            && let Some(sentence) = lock(&self.goal_reminder).sentence_for(puzzle)
        {
            self.log.note(sentence);
        }
        if run.outcome == Outcome::Unsolvable {
            self.log.note(format_args!("{}: {}", item.title(), unsolvable_advice(puzzle)));
        }
    }

    /// The solution file's text, with any counters, and with the file's name if there are several.
    fn prose(&self, item: Item, runs: &[Run]) -> String {
        if self.effort == Effort::Read {
            let Ok(puzzle) = item.puzzle() else { return String::new() };
            return summary::describe_puzzle(&item.title(), puzzle);
        }
        let mut entry = item.entry(runs, self.settings.notation);
        let all_counters = runs.iter().filter_map(|run| run.counters);
        for (section, counters) in entry.sections.iter_mut().zip(all_counters) {
            section.text += &format!("Work: {}\n", summary::counters_and_time_line(&counters));
        }

        let is_first_printed = item.number <= self.stride;
        let is_last_printed = item.file.item_count() - item.number < self.stride;
        let mut text = entry.text(is_first_printed);
        if self.has_several_files && is_first_printed {
            text.insert_str(0, &format!("==> {} <==\n", display_path(&item.file.source.path)));
        }
        if self.has_several_files && is_last_printed {
            text.push('\n');
        }
        text
    }
}

fn records<'a>(item: Item<'a>, runs: &[Run]) -> Vec<ResultRecord<'a>> {
    let index = item.file.content.is_ok().then_some(item.number);
    let new_record = || ResultRecord::at(&item.file.source.name, index, item.id());
    match item.puzzle() {
        Err(error) => vec![new_record().invalid(error)],
        Ok(puzzle) if runs.is_empty() => vec![new_record().reading(puzzle)],
        Ok(puzzle) => runs.iter().map(|run| new_record().result(puzzle, run)).collect(),
    }
}
