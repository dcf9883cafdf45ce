//! The files that `grade` writes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::class::Class;
use super::feedback::{FeedbackNames, is_feedback};
use super::roster::Import;
use super::student::Student;
use super::{gradebook, review};
use crate::batch::{Error, Gate, Kind, Log, Output, is_clutter};
use crate::input;
use crate::output::{csv, junit};
use crate::support::text::{folded, shown};

pub const GRADEBOOK: &str = "gradebook.csv";
const IMPORT: &str = "import.csv";
const REVIEW: &str = "review.csv";
const FEEDBACK: &str = "feedback";

const GRADEBOOK_KIND: Kind = Kind { name: "gradebook", begins: &|text| text.starts_with(gradebook::BEGINNING) };
const REVIEW_KIND: Kind = Kind { name: "review list", begins: &|text| text.starts_with(review::HEADER.trim_end()) };
const FEEDBACK_KIND: Kind = Kind { name: "feedback file", begins: &is_feedback };
pub const JUNIT_KIND: Kind =
    Kind { name: "JUnit file", begins: &|text| text.replace('\r', "").starts_with(junit::OPENING) };

/// What goes into the folder of grades.
pub struct Folder {
    path: PathBuf,
    gradebook: Output,
    review: Output,
    import: Option<Output>,
    /// One for each student.
    feedback: Vec<Output>,
    names: FeedbackNames,
}

impl Folder {
    pub fn admit(gate: &mut Gate, path: &Path, roll: &[Student], import: Option<&Import>) -> Result<Self, Error> {
        let (gradebook, mut names) = (gate.writes(&path.join(GRADEBOOK), GRADEBOOK_KIND)?, FeedbackNames::default());
        let begins =
            |text: &str| GRADEBOOK_KIND.is_held_by(gradebook.path()) && shares_a_student(text, gradebook.path());
        let import = import
            .map(|_| gate.writes(&path.join(IMPORT), Kind { name: "gradebook import", begins: &begins }))
            .transpose()?;
        let review = gate.writes(&path.join(REVIEW), REVIEW_KIND)?;
        let feedback =
            roll.iter().map(|student| gate.writes(&path.join(FEEDBACK).join(names.next(&student.name)), FEEDBACK_KIND));
        Ok(Self {
            path: path.to_owned(),
            feedback: feedback.collect::<Result<_, _>>()?,
            gradebook,
            review,
            import,
            names,
        })
    }

    pub fn write(&self, class: &mut Class, import: Option<&Import>, log: &Log) {
        let rows = review::rows(class);
        class.to_review = rows.len();
        let tables = [
            Some((&self.gradebook, gradebook::text(class))),
            self.import.as_ref().zip(import.map(|import| import.text(&class.roll, &class.students, log))),
            Some((&self.review, csv::for_spreadsheets(review::HEADER.to_owned() + &rows.concat()))),
        ];
        for (output, text) in tables.into_iter().flatten() {
            output
                .replace(text)
                .map_or_else(|error| log.error(error), |()| class.written.push(output.path().to_owned()));
        }
        for (output, marks) in self.feedback.iter().zip(&class.students) {
            output.replace(marks.feedback()).unwrap_or_else(|error| log.error(error));
        }
        class.written.push(self.path.join(FEEDBACK));
        self.warn_of_stale_files(log);
    }

    /// Such a file is not removed, as it may not be ours.
    fn warn_of_stale_files(&self, log: &Log) {
        let entries = self.path.join(FEEDBACK).read_dir().into_iter().flatten().flatten();
        let is_stale = |entry: &std::fs::DirEntry| {
            !is_clutter(&entry.file_name()) && !self.names.was_given(&entry.file_name().to_string_lossy())
        };
        let mut stale: Vec<_> = entries.filter(is_stale).map(|entry| entry.path()).collect();
        stale.sort();
        for path in stale {
            log.warn(format_args!("{} is for no student of this run; remove it if it is stale", shown(&path)));
        }
        if self.import.is_none() && self.path.join(IMPORT).exists() {
            log.warn(format_args!("{} is not from this run; do not upload it", shown(&self.path.join(IMPORT))));
        }
    }
}

/// An import has the course system's form and bears no mark of ours, so it is known by the gradebook beside it.
fn shares_a_student(import: &str, gradebook: &Path) -> bool {
    let words = |text: &str| -> HashSet<String> {
        let rows = text.lines().filter(|row| row.contains(',') && !row.contains(gradebook::BEGINNING));
        let is_a_name =
            |word: &&str| word.len() > 4 || word.contains(char::is_alphabetic) && !["yes", "no"].contains(word);
        rows.flat_map(|row| row.split(|c: char| !c.is_alphanumeric())).filter(is_a_name).map(folded).collect()
    };
    let gradebook = input::read_text(gradebook).unwrap_or_default();
    // A short number is a name only in the gradebook's first column.
    let cells: HashSet<&str> = import.split([',', '\n']).collect();
    let mut students = gradebook.lines().skip(1).filter_map(|row| row.split(',').next());
    !words(&gradebook).is_disjoint(&words(import)) || students.any(|student| cells.contains(student))
}

pub fn junit(class: &Class) -> impl Iterator<Item = String> {
    let suites = class.students.iter().map(|marks| junit::suite(&marks.student, &marks.cases()));
    [junit::OPENING.to_owned()].into_iter().chain(suites).chain([junit::CLOSING.to_owned()])
}
