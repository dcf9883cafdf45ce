//! Marks for other programs: JUnit cases, and the records of `--print`.

use serde::Serialize;

use super::{Mark, Marks};
use crate::output::csv;
use crate::output::junit::{Case, CaseResult};
use crate::verdict::Verdict;

/// A mark as `--print` gives it.
#[derive(Serialize)]
pub struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<&'a str>,
    puzzle: String,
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
            &self.puzzle,
            self.algorithm,
            self.verdict,
            &points,
            &max_points,
            self.message,
        ]))
    }
}

impl<'a> Marks<'a> {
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
            let (puzzle, algorithm) = (question.puzzle(), question.key.algorithm.method().name());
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
