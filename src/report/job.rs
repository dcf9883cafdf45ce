//! The job of measuring the algorithms and writing the report's files.

use std::path::{Path, PathBuf};

use super::facts::{self, CHARTS, TASK_FIGURE};
use super::figures::png;
use super::findings::FINDERS;
use super::folder::Folder;
use super::pdf::Browsers;
use super::render::{self, Form};
use super::study::Study;
use crate::batch::{self, Error, Kind, Log, Project, Status};
use crate::output::Run;
use crate::puzzle::CostModel;

/// About how many words of the user's own fit within five printed pages.
const ROOM_FOR_DISCUSSION: usize = 300;
const PAGES: [&str; 2] = ["report", "slides"];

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

/// Writes the report into the folder at `path`, and tells `on_written` of each group of files once it is there.
/// `pdf` asks for PDFs too, and may name the browser.
pub fn write(
    project: &Project,
    puzzles: &[PathBuf],
    path: &Path,
    pdf: Option<Option<&Path>>,
    on_written: impl Fn(&[String]),
) -> Result<Status, Error> {
    let (settings, log) = (&project.settings, project.log());
    let (found, mut gate) = project.discover(puzzles);
    batch::check_report_folder(path, &found, settings)?;
    let mut folder = Folder::open(path, &mut gate, &log)?;
    let mut claim = |stems: &[&'static str], ending, kind: Option<Kind>| -> Result<Vec<_>, Error> {
        stems.iter().map(|&stem| Ok((stem, folder.claim(&mut gate, stem, ending, kind)?))).collect()
    };
    let pages = [(Form::Html, claim(&PAGES, "html", Some(PAGE))?), (Form::Markdown, claim(&PAGES, "md", None)?)];
    let (results, charts) = (claim(&["results"], "csv", Some(RESULTS))?, claim(&CHARTS, "svg", Some(CHART))?);
    let pictures = claim(&[&CHARTS[..], &[TASK_FIGURE], &FINDERS.map(|(name, _)| name)].concat(), "png", None)?;
    // The browser leaves no mark of ours, so an unlisted PDF is ours if it was printed unattended beside our page.
    let is_unattended = |text: &str| ["HeadlessChrome", "/Creator (Chromium)"].iter().any(|sign| text.contains(sign));
    let begins =
        |text: &str| text.starts_with("%PDF") && is_unattended(text) && PAGE.is_held_by(&path.join("report.html"));
    let pdfs = claim(if pdf.is_some() { &PAGES } else { &[] }, "pdf", Some(Kind { name: "PDF", begins: &begins }))?;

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
    let picture_names = pictures.iter().map(|(stem, claim)| (*stem, claim.name())).collect();
    let (facts, mut written) = (facts::gather(&study, settings, &picture_names), Vec::new());
    let kept_pages: Vec<_> =
        pages[0].1.iter().filter(|(_, claim)| claim.is_beside_authors()).map(|page| page.0).collect();
    for (form, claims) in pages {
        for (stem, claim) in claims {
            written.extend(folder.write(&claim, render::text(&facts, stem, form).as_bytes())?);
        }
    }
    written.extend(folder.write(&results[0].1, study.csv().as_bytes())?);
    for (stem, claim) in charts {
        folder.write(&claim, render::text(&facts, stem, Form::Html).as_bytes())?;
    }
    for (stem, claim) in pictures {
        if let Some(figure) = facts.figures.iter().find(|figure| figure.name == stem) {
            folder.write(&claim, &png::encode(figure))?;
        }
    }
    written.push("the figures".to_owned());
    on_written(&written);
    if let Some(named) = pdf {
        let mut browsers = Browsers::find(named.or(settings.report.browser.as_deref())).map_err(Error::input)?;
        written.clear();
        for stem in kept_pages {
            log.note(format_args!("{stem}.pdf is printed from your own {stem}.html, so it does not show this run"));
        }
        for (stem, claim) in pdfs {
            let bytes = browsers.print(&path.join(stem).with_extension("html"), &log).map_err(Error::input)?;
            written.extend(folder.write(&claim, &bytes)?);
        }
        on_written(&written);
    }
    Ok(log.status())
}

fn measure(items: &[batch::Item], project: &Project, log: &Log) -> Study {
    let settings = &project.settings;
    let in_use = items
        .iter()
        .filter_map(|item| item.puzzle().ok())
        .flat_map(|puzzle| settings.algorithms.for_shape(puzzle.shape()));
    let common = in_use.map(|algorithm| algorithm.cost()).find(|cost| !cost.counts_moves());
    let mut study = Study::new(common.unwrap_or(CostModel::Tile));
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
    study.shorten_names();
    study
}
