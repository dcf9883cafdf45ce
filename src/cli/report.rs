//! `tilesolve report`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::flags::Common;
use super::{Console, solver};
use crate::batch;
use crate::config::{REPORT_FOLDER, Settings};
use crate::output::Run;
use crate::puzzle::CostModel;
use crate::report::{self, Browser, ROOM_FOR_DISCUSSION, Study};
use crate::support::atomic_file;
use crate::support::text::{listed, shown};

/// Measure the algorithms, and write the performance report and its slides
///
/// The title, the authors, the course and your own discussion are set under [report] in the config.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilesolve report -a bfs,dfs,dijkstra,astar --pdf")]
pub struct Args {
    /// Files, folders or globs [default: the configured puzzles]
    puzzles: Vec<PathBuf>,
    /// The folder for the report
    #[arg(short, long, value_name = "DIR", default_value = REPORT_FOLDER)]
    output: PathBuf,
    /// Also write report.pdf and slides.pdf, through Chrome, Chromium or Edge
    #[arg(long)]
    pdf: bool,
    /// The browser for --pdf [default: the first one found]
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let settings = Settings::resolve(args.common.into())?;
    let found = batch::discover(&args.puzzles, &settings);
    found.notes.iter().for_each(|note| console.note(note));
    batch::check_report_folder(&args.output, &found, &settings)?;
    let study = measure(&batch::items(&batch::load(&found.sources, &settings)), &settings, console);
    ensure!(!study.subjects.is_empty(), "there is no valid puzzle to report on; mend the files above");
    let words: usize = settings.report.discussion().iter().map(|paragraph| paragraph.split(' ').count()).sum();
    if words > ROOM_FOR_DISCUSSION {
        console.note(format_args!(
            "a discussion of more than {ROOM_FOR_DISCUSSION} words may take the report past five pages; check the print"
        ));
    }

    let files = report::files(&study, &settings.report);
    for (name, text) in &files {
        batch::check_report_file(Some(&args.output.join(name)), found.sources.iter().map(|source| &source.path))?;
        atomic_file::replace(&args.output.join(name), text)?;
    }
    console.inform(&format!(
        "Wrote {} to {}.\n",
        listed(&files.iter().map(|(name, _)| name).collect::<Vec<_>>()),
        shown(&args.output)
    ));
    if args.pdf {
        let browser = Browser::find(args.browser.as_deref().or(settings.report.browser.as_deref()))?;
        for page in ["report.html", "slides.html"].map(|name| args.output.join(name)) {
            atomic_file::replace(&page.with_extension("pdf"), browser.print(&page)?)?;
        }
        console.inform("Wrote report.pdf and slides.pdf beside them.\n");
    }
    Ok(())
}

fn measure(items: &[batch::Item], settings: &Settings, console: &Console) -> Study {
    let in_use = items
        .iter()
        .filter_map(|item| item.puzzle().ok())
        .flat_map(|puzzle| settings.algorithms.for_shape(puzzle.shape()));
    let mut study = Study::new(
        in_use.map(|algorithm| algorithm.cost()).find(|&cost| cost != CostModel::Unit).unwrap_or(CostModel::Tile),
        settings.order,
    );
    // One thread, so that no algorithm has more cores than another.
    let solver = solver::new(settings, console).with_threads(1);
    console.begin(items.len());
    for &item in items {
        let runs: Vec<Run> = item.puzzle().map_or(Vec::new(), |puzzle| {
            let algorithms = settings.algorithms.for_shape(puzzle.shape());
            let outcomes = study.add(item.title(), puzzle, algorithms, &solver);
            algorithms
                .iter()
                .zip(outcomes)
                .map(|(&algorithm, outcome)| Run { algorithm, outcome, counters: None })
                .collect()
        });
        console.review(item, &runs);
        console.advance();
    }
    study
}
