//! What `verify` and `grade` share: their flags, the keys, and printed marks.

use super::Console;
use crate::batch::{self, Project, Source};
use crate::grade::{Exam, Marks, Record, feedback};
use crate::output::{Format, json};
use crate::support::text::line_start;

/// Solves each puzzle once. One that is invalid or stopped is reported as our error, and not marked.
pub fn prepare_exam(sources: &[Source], project: &Project, console: &Console) -> Exam {
    let (settings, log) = (&project.settings, project.log());
    let files = batch::load(sources, settings);
    let (items, solver, mut exam) = (batch::items(&files), project.solver(), Exam::default());
    log.begin(items.len());
    batch::solve_each(&items, settings, &solver, |item, runs| {
        if !log.review(item, runs) {
            console.warn(format_args!("{}: what has no key is left out of the marks", item.title()));
        }
        exam.add(item, runs, &solver);
    });
    console.raise(log.status());
    exam
}

/// The marks in the format asked for. `student` is for `grade` alone.
pub fn render(format: Format, title: &str, student: Option<&str>, marks: &Marks) -> String {
    match format {
        Format::Text => feedback(title, marks),
        Format::Json => marks.records(student).map(|record| json::line(&record)).collect(),
        Format::Csv => marks.records(student).map(|record| Record::csv_row(&record)).collect(),
    }
}

/// Reports each question on which the key proved wrong.
pub fn report_our_faults(title: &str, marks: &Marks, console: &Console) {
    for mark in marks.marks.iter().filter(|mark| mark.verdict.is_none()) {
        console.error(line_start(&format!("{title}, {}: {}", mark.question.title(), mark.message)));
    }
}
