//! What `verify` and `grade` share: their flags, the keys, and printed marks.

use std::path::PathBuf;

use super::flags::Format;
use super::{Console, solver};
use crate::batch::{self, Source};
use crate::config::{Grading, Settings};
use crate::grade::{Exam, Marks, Record, feedback};
use crate::output::json;
use crate::support::text::line_start;
use crate::verdict::Directions;

/// Flags that override the rules in `[grading]`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Rules {
    /// Whose movement the answers' directions describe: auto, blank or tile
    #[arg(long, value_name = "WHOSE")]
    directions: Option<Directions>,
    /// Demand the exact path that the move order gives, not just any cheapest one
    #[arg(long)]
    strict: bool,
}

impl Rules {
    pub fn apply(&self, grading: &mut Grading) {
        grading.directions = self.directions.unwrap_or(grading.directions);
        grading.strict |= self.strict;
    }
}

/// Flags on how marks are reported.
#[derive(clap::Args)]
#[group(skip)]
pub struct Reporting {
    /// Print one record for each answer
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    pub print: Option<Format>,
    /// Also write the verdicts as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Keep the expected answer out of the messages
    #[arg(long)]
    pub hide_expected: bool,
}

/// Solves each puzzle once. One that is invalid or stopped is reported as our error, and not marked.
pub fn prepare_exam(sources: &[Source], settings: &Settings, console: &Console) -> Exam {
    let files = batch::load(sources, settings);
    let (items, solver, mut exam) = (batch::items(&files), solver::new(settings, console), Exam::default());
    console.begin(items.len());
    batch::solve_each(&items, settings, &solver, |item, runs| {
        console.advance();
        if !console.review(item, runs) {
            console.warn(format_args!("{}: what has no key is left out of the marks", item.title()));
        }
        exam.add(item, runs, &solver);
    });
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
