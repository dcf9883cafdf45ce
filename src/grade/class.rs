//! A graded class.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::exam::Exam;
use super::marks::Marks;
use super::records::{file_printer, mark_printer};
use super::sources::Layout;
use super::student::Student;
use crate::batch::{Log, Status};
use crate::output::Format;
use crate::support::text::line_start;
use crate::verdict::NoKey;

/// What [`Project::grade`](crate::Project::grade) found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Class {
    /// How the submissions were laid out.
    pub layout: Layout,
    /// Each student's results, by name. After a dry run they hold no marks.
    pub students: Vec<Marks>,
    /// How many rows `review.csv` has.
    pub to_review: usize,
    /// The files and folders that were written.
    pub written: Vec<PathBuf>,
    /// The worst that happened. The marks themselves never change it.
    pub status: Status,
    pub(super) exam: Exam,
    /// One for each of `students`.
    pub(super) roll: Vec<Student>,
    pub(super) left_out: LeftOut,
    pub(super) is_dry_run: bool,
}

/// The questions that some answer needed a key for, which a limit stopped.
pub type LeftOut = BTreeMap<usize, NoKey>;

/// Leaves such questions out for everyone, so that all are marked out of the same total.
pub fn finish(students: &mut [Marks], exam: &Exam, hides_expected: bool, log: &Log) -> LeftOut {
    let mut left_out = LeftOut::new();
    for marks in &*students {
        for &(index, lack) in &marks.unmarked {
            let title = exam.questions[index].title();
            match lack {
                NoKey::Beaten(_) => log.lacks_key(&line_start(&format!("{}, {title}", marks.student)), lack),
                NoKey::Stopped(_) if left_out.insert(index, lack).is_none() => log.lacks_key(&line_start(&title), lack),
                NoKey::Stopped(_) => {}
            }
        }
    }
    for marks in students {
        marks.finish(exam, |index| left_out.contains_key(&index), hides_expected);
    }
    left_out
}

impl Class {
    /// A header, and then each student's records: their marks or, after a dry run, their files.
    pub fn printed(&self, format: Format) -> impl Iterator<Item = String> {
        let printer = if self.is_dry_run {
            file_printer(format)
        } else {
            mark_printer(format, true, self.exam.algorithms.have_variants())
        };
        let header = printer.header();
        let each = self.roll.iter().zip(&self.students).map(move |(student, marks)| match self.is_dry_run {
            true => marks.print_files(&printer, student.id.as_deref()),
            false => marks.print(&printer, true),
        });
        [header].into_iter().chain(each)
    }
}
