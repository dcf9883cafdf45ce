//! The pieces of HTML that the report and the slides share. All text passes through `markup`.

use super::Study;
use super::findings::Finding;
use super::prose;
use super::ranking::{COST, EXPANDED, FRONTIER, LENGTH, MILLISECONDS, Measure};
use super::study::median;
use crate::config::ReportSettings;
use crate::support::text::{listed, markup};

/// More rows than this would push the report past five pages. `results.csv` has them all.
const MOST_ROWS: usize = 12;

pub fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", markup(text))
}

pub fn title(settings: &ReportSettings) -> &str {
    settings.title.as_deref().unwrap_or("Comparing Search Algorithms on Sliding-Tile Puzzles")
}

pub fn page(settings: &ReportSettings, style: &str, body: &str) -> String {
    let head = "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";
    let title = element("title", title(settings));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n{head}{title}<style>\n{style}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    )
}

/// The title, the authors and the course.
pub fn masthead(settings: &ReportSettings) -> String {
    let lines = [listed(settings.authors()), settings.course.clone().unwrap_or_default()];
    element("h1", title(settings))
        + &lines.iter().filter(|line| !line.is_empty()).map(|line| element("p", line)).collect::<String>()
}

pub fn finding(finding: &Finding) -> String {
    format!("<strong>{}</strong> {}", markup(&finding.headline), markup(&finding.evidence))
}

/// One row for each algorithm, with medians over the puzzles that it solved.
pub fn summary_table(study: &Study) -> String {
    let headings = ["Algorithm", "Solved", "Stopped", "Moves", "Cost", "Expanded", "Peak frontier", "Time (ms)"];
    let mut table = format!("<table>\n<tr>{}</tr>\n", headings.map(|heading| element("th", heading)).concat());
    for &algorithm in study.algorithms.iter().take(MOST_ROWS) {
        let (tried, solved) = (study.trials(algorithm).count(), study.solved(algorithm));
        let typical = |measure: Measure| {
            median(solved.clone().map(|(_, trial, path)| measure(trial, path))).map_or("–".to_owned(), prose::figure)
        };
        let counts =
            [study.label(algorithm), solved.clone().count().to_string(), (tried - solved.clone().count()).to_string()];
        let cells = counts.into_iter().chain([LENGTH, COST, EXPANDED, FRONTIER, MILLISECONDS].map(typical));
        table += &format!("<tr>{}</tr>\n", cells.map(|cell| element("td", &cell)).collect::<String>());
    }
    table + "</table>\n"
}
