//! Turns a judged paper into points.

use serde::Serialize;

use super::exam::Question;
use super::paper::Slot;
use super::{Exam, Paper, Student};
use crate::config::{Grading, Override};
use crate::output::csv;
use crate::output::junit::{Case, CaseResult};
use crate::support::text::printable;
use crate::verdict::{Convention, Rulings, Verdict};

/// The result of one question.
pub struct Mark<'a> {
    pub question: &'a Question,
    /// `None` if our own key proved wrong. Such a question counts for nothing either way.
    pub verdict: Option<Verdict>,
    pub points: f64,
    pub max_points: f64,
    pub message: String,
}

/// The results of one student.
pub struct Marks<'a> {
    /// One for each question of the exam.
    pub marks: Vec<Mark<'a>>,
    /// `None` if no answer had directions.
    pub convention: Option<Convention>,
    /// Sentences on files that were not marked.
    pub notes: Vec<String>,
}

/// Sums of points are shown without the dust of binary fractions.
pub fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4 + 0.0
}

impl<'a> Marks<'a> {
    pub fn new(paper: Paper<'a>, student: &str, grading: &Grading) -> Self {
        let judged: Vec<_> = paper.slots.into_iter().map(Slot::into_rulings).collect();
        let convention = Convention::decide(grading.directions, judged.iter().flatten());
        let mark = |(question, rulings): (&'a Question, &Result<Rulings, _>)| {
            let ruling = match rulings {
                Ok(rulings) => rulings.under(convention),
                Err(error) => {
                    return Mark { question, verdict: None, points: 0.0, max_points: 0.0, message: format!("{error}") };
                }
            };
            let worth = |verdict| rounded(grading.points.get(question.key.algorithm.method(), verdict));
            let (mut points, mut message) = (worth(ruling.verdict), ruling.message.clone());
            if ruling.verdict != Verdict::Correct && !grading.hide_expected {
                message += &format!(" Expected: {}.", question.key.describe());
            }
            if let Some(set) = grading.overrides.iter().rfind(|set| applies(set, student, question)) {
                points = set.points.0;
                message += &format!(" Points set to {points}: {}", printable(&set.reason));
            }
            Mark { question, verdict: Some(ruling.verdict), points, max_points: worth(Verdict::Correct), message }
        };
        let unmatched = paper.unmatched.iter().map(|file| format!("unmatched: {file} names no puzzle, or several"));
        let duplicates =
            paper.duplicates.iter().map(|(file, first)| format!("duplicate: {file} was passed over for {first}"));
        Self {
            marks: paper.exam.questions.iter().zip(&judged).map(mark).collect(),
            convention: judged.iter().flatten().any(Rulings::has_directions).then_some(convention),
            notes: duplicates.chain(unmatched).collect(),
        }
    }

    pub fn points(&self) -> f64 {
        rounded(self.marks.iter().map(|mark| mark.points).sum())
    }

    pub fn max_points(&self) -> f64 {
        rounded(self.marks.iter().map(|mark| mark.max_points).sum())
    }

    pub fn cases(&self) -> Vec<Case> {
        let result = |mark: &Mark| match mark.verdict {
            Some(Verdict::Correct) => CaseResult::Passed,
            Some(verdict) => CaseResult::Failed(vec![format!("{verdict}: {}", mark.message)]),
            None => CaseResult::Error(mark.message.clone()),
        };
        self.marks.iter().map(|mark| Case { name: mark.question.title(), result: result(mark) }).collect()
    }

    pub fn records(&self, student: Option<&'a str>) -> impl Iterator<Item = Record<'_>> {
        self.marks.iter().filter_map(move |mark| {
            let Mark { question, points, max_points, message, .. } = mark;
            let (puzzle, algorithm) = (question.puzzle.as_str(), question.key.algorithm.method().name());
            Some(Record {
                student,
                puzzle,
                algorithm,
                verdict: mark.verdict?.name(),
                points: *points,
                max_points: *max_points,
                message,
            })
        })
    }
}

/// A mark as `--print` gives it.
#[derive(Serialize)]
pub struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<&'a str>,
    puzzle: &'a str,
    algorithm: &'a str,
    verdict: &'a str,
    points: f64,
    max_points: f64,
    message: &'a str,
}

impl Record<'_> {
    pub fn csv_header(with_student: bool) -> String {
        csv::row(
            &["student", "puzzle", "algorithm", "verdict", "points", "max_points", "message"]
                [usize::from(!with_student)..],
        )
    }

    pub fn csv_row(&self) -> String {
        let (points, max_points) = (self.points.to_string(), self.max_points.to_string());
        csv::row(self.student.into_iter().chain([
            self.puzzle,
            self.algorithm,
            self.verdict,
            &points,
            &max_points,
            self.message,
        ]))
    }
}

/// An override may name the puzzle with or without its extension.
fn applies(set: &Override, student: &str, question: &Question) -> bool {
    let (file, number) = question
        .puzzle
        .rsplit_once('#')
        .map_or((question.puzzle.as_str(), String::new()), |(file, number)| (file, format!("#{number}")));
    let short = format!("{}{number}", file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    set.student.to_lowercase() == student.to_lowercase()
        && [&question.puzzle, &short].iter().any(|name| name.to_lowercase() == set.puzzle.to_lowercase())
        && set.algorithm.is_none_or(|method| method.0 == question.key.algorithm.method())
}

/// The overrides that match no answer, which is most likely a misspelling.
pub fn unused_overrides<'a>(grading: &'a Grading, students: &[Student], exam: &Exam) -> Vec<&'a Override> {
    let is_used = |set: &Override| {
        students.iter().any(|student| exam.questions.iter().any(|question| applies(set, &student.name, question)))
    };
    grading.overrides.iter().filter(|set| !is_used(set)).collect()
}
