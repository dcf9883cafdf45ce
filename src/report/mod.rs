//! The performance report and its slides. Every figure and finding comes from the measurements.

mod chart;
mod document;
mod findings;
mod html;
mod pdf;
mod prose;
mod ranking;
mod slides;
mod study;

pub use document::ROOM_FOR_DISCUSSION;
pub use pdf::Browser;
pub use study::Study;

use crate::config::ReportSettings;

/// The name and the text of each file of a report.
pub fn files(study: &Study, settings: &ReportSettings) -> Vec<(&'static str, String)> {
    let charts = chart::all(study);
    let mut files = vec![
        ("report.html", document::render(study, &charts, settings)),
        ("slides.html", slides::render(study, &charts, settings)),
        ("results.csv", study.csv()),
    ];
    files.extend(charts.map(|chart| (chart.file, chart.svg)));
    files
}
