//! The job of measuring the algorithms and writing the report's files.

use std::path::{Path, PathBuf};

use super::document::{self, ROOM_FOR_DISCUSSION};
use super::pdf::Browser;
use super::{Study, chart, slides};
use crate::batch::{self, Error, Kind, Log, Output, Project, Status};
use crate::output::Run;
use crate::puzzle::CostModel;

const PAGE: Kind = Kind {
    name: "page",
    begins: &|text| {
        text.starts_with("<!DOCTYPE html>") && text.replace('\r', "").contains("</title>\n<style>\n@page { size: ")
    },
};
const RESULTS: Kind = Kind { name: "table", begins: &|text| text.starts_with("puzzle,size,depth,algorithm,") };
const CHART: Kind = Kind {
    name: "chart",
    begins: &|text| text.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart""#),
};

/// In the order in which [`write`] makes them.
const FILES: [(&str, Kind); 6] = [
    ("report.html", PAGE),
    ("slides.html", PAGE),
    ("results.csv", RESULTS),
    ("work.svg", CHART),
    ("length.svg", CHART),
    ("cost.svg", CHART),
];

/// Writes the report into `folder`, and shows `on_written` each group of files once it is there.
/// `pdf` asks for PDFs too, and may name the browser.
pub fn write(
    project: &Project,
    puzzles: &[PathBuf],
    folder: &Path,
    pdf: Option<Option<&Path>>,
    on_written: impl Fn(&[Output]),
) -> Result<Status, Error> {
    let (settings, log) = (&project.settings, project.log());
    let (found, mut gate) = project.discover(puzzles);
    batch::check_report_folder(folder, &found, settings)?;
    let outputs =
        FILES.iter().map(|&(name, kind)| gate.writes(&folder.join(name), kind)).collect::<Result<Vec<_>, _>>()?;
    let pages = &outputs[..if pdf.is_some() { 2 } else { 0 }];
    let admit_pdf = |page: &Output| {
        // The browser leaves no mark of ours, so a PDF is ours if it was printed unattended beside our page.
        let is_unattended =
            |text: &str| ["HeadlessChrome", "/Creator (Chromium)"].iter().any(|sign| text.contains(sign));
        let begins = |text: &str| text.starts_with("%PDF") && is_unattended(text) && PAGE.is_held_by(page.path());
        gate.writes(&page.path().with_extension("pdf"), Kind { name: "PDF", begins: &begins })
    };
    let pdfs = pages.iter().map(admit_pdf).collect::<Result<Vec<_>, _>>()?;

    let study = measure(&batch::items(&batch::load(&found.sources, settings)), project, &log);
    if study.subjects.is_empty() {
        return Err(Error::input("there is no valid puzzle to report on; mend the files above"));
    }
    let words: usize = settings.report.discussion().iter().map(|paragraph| paragraph.split(' ').count()).sum();
    if words > ROOM_FOR_DISCUSSION {
        log.note(format_args!(
            "a discussion of more than {ROOM_FOR_DISCUSSION} words may take the report past five pages; check the print"
        ));
    }
    let charts = chart::all(&study);
    let texts = [
        document::render(&study, &charts, &settings.report),
        slides::render(&study, &charts, &settings.report),
        study.csv(),
    ];
    for (output, text) in outputs.iter().zip(texts.into_iter().chain(charts.map(|chart| chart.svg))) {
        output.replace(text)?;
    }
    on_written(&outputs);
    if let Some(named) = pdf {
        let browser = Browser::find(named.or(settings.report.browser.as_deref())).map_err(Error::input)?;
        for (page, pdf) in pages.iter().zip(&pdfs) {
            pdf.replace(browser.print(page.path()).map_err(Error::input)?)?;
        }
        on_written(&pdfs);
    }
    Ok(log.status())
}

fn measure(items: &[batch::Item], project: &Project, log: &Log) -> Study {
    let settings = &project.settings;
    let in_use = items
        .iter()
        .filter_map(|item| item.puzzle().ok())
        .flat_map(|puzzle| settings.algorithms.for_shape(puzzle.shape()));
    let mut study = Study::new(
        in_use.map(|algorithm| algorithm.cost()).find(|cost| !cost.counts_moves()).unwrap_or(CostModel::Tile),
        settings.order,
    );
    // One thread, so that no algorithm has more cores than another.
    let solver = project.solver().with_threads(1);
    log.begin(items.len());
    for &item in items {
        let runs: Vec<Run> = item.puzzle().map_or(Vec::new(), |puzzle| {
            let algorithms = settings.algorithms.for_shape(puzzle.shape());
            let outcomes = study.add(item.title(), puzzle, algorithms, &solver);
            algorithms
                .iter()
                .zip(outcomes)
                .map(|(&algorithm, outcome)| Run { algorithm, outcome, counters: None, best_known: None })
                .collect()
        });
        log.review(item, &runs);
    }
    study
}
