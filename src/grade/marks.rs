//! Turns an examined paper into verdicts and points.

use super::exam::Exam;
use super::marker::{Marker, rounded};
use super::paper::{Paper, Slot};
use super::review::Review;
use crate::config::{Grading, Override};
use crate::puzzle::Convention;
use crate::search::{Algorithm, Method};
use crate::support::text::{joined, listed, printable};
use crate::verdict::{Evidence, NoKey, Verdict};

/// The result of one puzzle under one algorithm.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct AnswerMark {
    /// The puzzle file, and `#N` if it holds several puzzles.
    pub puzzle: String,
    /// The algorithm asked for.
    pub algorithm: Algorithm,
    /// The verdict.
    pub verdict: Verdict,
    /// The points for that verdict, or those of an override.
    pub points: f64,
    /// The points for a correct answer.
    pub max_points: f64,
    /// Why, and what was read: one printable line.
    pub message: String,
    /// The bytes of `message` that give the reason, before what was read and expected.
    reason_length: usize,
    pub(super) question: usize,
    pub(super) title: String,
    /// What an override adds to the message.
    override_note: Option<String>,
}

impl AnswerMark {
    pub(super) fn reason(&self) -> &str {
        &self.message[..self.reason_length]
    }
}

/// The results of one student.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Marks {
    /// The student, as the gradebook names them.
    pub student: String,
    /// One for each question that could be marked.
    pub marks: Vec<AnswerMark>,
    /// Sentences on all the answers at once, such as which attempt was marked.
    pub remarks: Vec<String>,
    /// Sentences on files that were not marked.
    pub notes: Vec<String>,
    /// `None` if no answer had directions.
    pub(super) convention: Option<Convention>,
    pub(super) reviews: Vec<Review>,
    pub(super) unmarked: Vec<(usize, NoKey)>,
    /// The settings, not in force, under which these points would differ.
    pub(super) would_change: Vec<&'static str>,
    /// Each file that was used, and the puzzle file that it answers.
    pub(super) files: Vec<(String, String)>,
}

impl Marks {
    /// `overrides` are this student's. The messages are complete only after [`Self::finish`].
    pub(super) fn new(paper: Paper, grading: &Grading, overrides: &[&Override], compares_rubrics: bool) -> Self {
        let marker = Marker {
            paper: &paper,
            grading,
            overrides,
            convention: Convention::Blank,
            rubric: grading.rubric(),
            reading: None,
        };
        let (evidence, accepted) = (marker.answers().flat_map(|(_, _, sections)| sections), grading.accepted_costs());
        let marker = Marker {
            convention: paper.convention.unwrap_or_else(|| grading.directions.decide(evidence.clone())),
            ..marker
        }
        .accepting(&accepted, |_| true);
        let mut it = Self {
            convention: evidence.clone().any(Evidence::has_directions).then_some(marker.convention),
            ..Self::default()
        };
        it.remarks
            .extend(it.convention.map(|convention| format!("Directions were read as the {}'s.", convention.owner())));
        if let Some((_, model)) =
            marker.reading.filter(|_| marker.answers().any(|(_, it, _)| Marker::has_a_choice(it, &accepted)))
        {
            it.remarks.push(format!("Of the accepted cost models, `{model}` was applied to all the answers."));
        }
        let mistaken: Vec<_> =
            Method::ALL.iter().filter_map(|&method| Some((method, marker.mistaken_model(method)?))).collect();
        for alike in mistaken.chunk_by(|a, b| a.1 == b.1) {
            let (methods, (used, asked)) =
                (listed(&alike.iter().map(|(method, _)| method.title()).collect::<Vec<_>>()), alike[0].1);
            it.remarks.push(format!(
                "Every cost stated for {methods} fits another cost model, `{used}`; `{asked}` was asked for."
            ));
        }

        for (index, (question, slot)) in paper.exam.questions.iter().zip(&paper.slots).enumerate() {
            let (verdict, reason, detail, review) = match slot {
                Slot::Empty => (Verdict::Missing, "No answer was found.".to_owned(), None, None),
                Slot::Lost => (Verdict::Unreadable, "The submission could not be opened.".to_owned(), None, None),
                Slot::Failed(failure) => (failure.verdict, failure.reason.clone(), failure.detail.clone(), None),
                Slot::Unread(review) => {
                    (Verdict::Unreadable, format!("{} {}.", review.file, review.reason), None, Some((**review).clone()))
                }
                Slot::Examined(examined) => {
                    let Ok(mut ruling) =
                        marker.rule(question, &examined.sections).map_err(|lack| it.unmarked.push((index, lack)))
                    else {
                        continue;
                    };
                    if mistaken.iter().any(|(method, _)| *method == question.algorithm.method()) {
                        ruling.leave_out_cost_model();
                    }
                    let reading = Some(&examined.sections[0].reading).filter(|reading| !reading.is_empty());
                    let source = reading.map_or(format!("See {}.", examined.file), |reading| {
                        format!("Read from {}: {reading}.", examined.file)
                    });
                    let review = ruling.fault.as_ref().map(|fault| Review {
                        line: Some(fault.line),
                        excerpt: examined.excerpt(fault.line),
                        ..Review::of_file(&examined.file, &fault.reason)
                    });
                    (ruling.verdict, ruling.message(), Some(source), review)
                }
            };
            let set = marker.override_of(question);
            // An override shows that a person has looked.
            it.reviews
                .extend(review.filter(|_| set.is_none()).map(|review| Review { question: Some(index), ..review }));
            it.marks.push(AnswerMark {
                puzzle: question.puzzle.clone(),
                algorithm: marker.algorithm(question),
                verdict,
                points: set.map_or(marker.worth(question, verdict), |set| set.points.0),
                max_points: marker.worth(question, Verdict::Correct),
                reason_length: reason.len(),
                message: joined([reason].into_iter().chain(detail), " "),
                question: index,
                title: question.title(),
                override_note: set.map(|set| format!(" Points set to {}: {}", set.points.0, printable(&set.reason))),
            });
        }
        let is_open = |review: &&Review| {
            review.question.is_none_or(|index| marker.override_of(&paper.exam.questions[index]).is_none())
        };
        it.reviews.extend(paper.reviews.iter().filter(is_open).cloned());
        it.would_change = if compares_rubrics { marker.would_change() } else { Vec::new() };
        it.notes = paper.notes.iter().cloned().collect();
        it
    }

    /// Drops the questions that are left out for everyone, and adds what the keys now known say.
    pub(super) fn finish(&mut self, exam: &Exam, is_left_out: impl Fn(usize) -> bool, hides_expected: bool) {
        self.marks.retain(|mark| !is_left_out(mark.question));
        self.reviews.retain(|review| !review.question.is_some_and(&is_left_out));
        for mark in &mut self.marks {
            let key = Some(exam.key(&exam.questions[mark.question]))
                .filter(|_| mark.verdict != Verdict::Correct && !hides_expected);
            mark.message.extend(
                key.and_then(|key| key.describe(mark.algorithm)).map(|expected| format!(" Expected: {expected}.")),
            );
            mark.message.extend(mark.override_note.clone());
        }
    }

    pub(super) fn has_override(&self) -> bool {
        self.marks.iter().any(|mark| mark.override_note.is_some())
    }

    /// The student's total.
    pub fn points(&self) -> f64 {
        rounded(self.marks.iter().map(|mark| mark.points).sum())
    }

    /// The total for answers that are all correct.
    pub fn max_points(&self) -> f64 {
        rounded(self.marks.iter().map(|mark| mark.max_points).sum())
    }
}
