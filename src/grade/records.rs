//! Marks for other programs: JUnit cases, and the records of `--print`.

use super::marks::{AnswerMark, Marks};
use crate::output::junit::{Case, CaseResult};
use crate::output::{Format, Printer, record};
use crate::support::text::line_start;
use crate::verdict::Verdict;

record! {
    struct Record<'a> {
        student: &'a str,
        id: &'a str,
        file: &'a str,
        puzzle: &'a str,
        algorithm: &'a str,
        label: String,
        verdict: &'a str,
        points: f64,
        max_points: f64,
        message: &'a str,
    }
}

const MARK_COLUMNS: &[&str] =
    &["student", "puzzle", "algorithm", "verdict", "points", "max_points", "message", "label"];

pub fn mark_printer(format: Format, with_student: bool, with_label: bool) -> Printer<'static> {
    Printer::new(format, &MARK_COLUMNS[usize::from(!with_student)..MARK_COLUMNS.len() - usize::from(!with_label)])
}

pub fn file_printer(format: Format) -> Printer<'static> {
    Printer::new(format, &["student", "id", "file", "puzzle", "message"])
}

impl Marks {
    pub(super) fn cases(&self) -> Vec<Case> {
        let result = |mark: &AnswerMark| match mark.verdict {
            Verdict::Correct => CaseResult::Passed,
            verdict => CaseResult::Failed(vec![format!("{verdict}: {}", mark.message)]),
        };
        self.marks.iter().map(|mark| Case { name: mark.title.clone(), result: result(mark) }).collect()
    }

    /// The marks of one answer file, with any header.
    pub fn printed(&self, format: Format) -> String {
        let printer = mark_printer(format, false, self.marks.iter().any(|mark| mark.algorithm.variant().is_some()));
        printer.header() + &self.print(&printer, false)
    }

    pub(super) fn print(&self, printer: &Printer, with_student: bool) -> String {
        let records = self.marks.iter().map(|mark| Record {
            student: with_student.then_some(&self.student),
            puzzle: Some(&mark.puzzle),
            algorithm: Some(mark.algorithm.method().name()),
            label: mark.algorithm.variant(),
            verdict: Some(mark.verdict.name()),
            points: Some(mark.points),
            max_points: Some(mark.max_points),
            message: Some(&mark.message),
            ..Record::default()
        });
        printer.render(|| records.collect(), || self.feedback())
    }

    /// Which file answers what, for a dry run.
    pub(super) fn print_files(&self, printer: &Printer, id: Option<&str>) -> String {
        let student = || Record { student: Some(&self.student), id, ..Record::default() };
        let files =
            self.files.iter().map(|(file, puzzle)| Record { file: Some(file), puzzle: Some(puzzle), ..student() });
        let sentences = self.remarks.iter().chain(&self.notes);
        let prose = || {
            let files = self.files.iter().map(|(file, puzzle)| format!("{file} answers {puzzle}"));
            let lines: String =
                files.chain(sentences.clone().cloned()).map(|line| format!("  {}\n", line_start(&line))).collect();
            let id = id.filter(|id| !self.student.contains(id)).map(|id| format!(" ({id})")).unwrap_or_default();
            line_start(&format!("{}{id}", self.student)) + "\n" + &lines
        };
        printer.render(
            || files.chain(sentences.clone().map(|it| Record { message: Some(it), ..student() })).collect(),
            prose,
        )
    }
}
