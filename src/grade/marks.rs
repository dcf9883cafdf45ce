//! Turns a judged paper into points.

use super::Paper;
use super::exam::Question;
use super::overrides::applies;
use super::paper::Slot;
use crate::config::Grading;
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
        Self {
            marks: paper.exam.questions.iter().zip(&judged).map(mark).collect(),
            convention: judged.iter().flatten().any(Rulings::has_directions).then_some(convention),
            notes: paper.notes,
        }
    }

    pub fn points(&self) -> f64 {
        rounded(self.marks.iter().map(|mark| mark.points).sum())
    }

    pub fn max_points(&self) -> f64 {
        rounded(self.marks.iter().map(|mark| mark.max_points).sum())
    }
}
