//! Marks every student of a class, from their files or by running their programs.

use std::ops::RangeInclusive;

use super::answer_source::AnswerSource;
use super::candidate::Candidate;
use super::download::Submission;
use super::intake::Intake;
use super::late::Timeliness;
use super::programs::Load;
use super::student::Student;
use crate::answers::verdict::Verdict;
use crate::config::Grading;
use crate::marking::doubt::{Doubt, DoubtScope};
use crate::marking::exam::Exam;
use crate::marking::marks::Marks;
use crate::marking::scoring::score;
use crate::marking::student_answers::{Slot, StudentAnswers};
use crate::project::Log;
use crate::support::ordered;
use crate::support::text::escape_line;

/// The remark on a student without a submission.
pub const NOTHING_HANDED_IN: &str = "Nothing was handed in.";

pub struct Grader<'a> {
    pub exam: &'a Exam,
    pub source: AnswerSource<'a>,
    pub grading: &'a Grading,
    pub is_dry_run: bool,
}

impl Grader<'_> {
    /// Marks the students side by side. One program can starve another, so one that fails is then run again alone.
    ///
    /// A candidate who has two attempts to choose from is left with the one that counts.
    pub fn mark_all(&self, candidates: &mut [Candidate], jobs: usize, log: &Log) -> Vec<Marks> {
        let load = if jobs > 1 && candidates.len() > 1 { Load::Shared } else { Load::Alone };
        log.begin(candidates.len());
        let side_by_side =
            ordered::map(candidates, jobs, |candidate| self.mark(candidate, load).inspect(|_| log.advance()));

        let mut all = Vec::with_capacity(candidates.len());
        for (candidate, marks) in candidates.iter_mut().zip(side_by_side) {
            let marks = marks.unwrap_or_else(|| {
                log.advance();
                self.mark_alone(candidate)
            });
            all.push(self.better_attempt(candidate, marks));
        }
        all
    }

    fn mark_alone(&self, candidate: &Candidate) -> Marks {
        self.mark(candidate, Load::Alone).expect("a program that runs alone is always marked")
    }

    /// Takes the attempt before the deadline in place of the `late` one, if it earns as much as that does after its
    /// penalty.
    fn better_attempt(&self, candidate: &mut Candidate, late: Marks) -> Marks {
        let (Some(attempt), Some(Timeliness::Late { share, .. })) = (candidate.alternative, candidate.timeliness)
        else {
            return late;
        };
        let with_other_attempt = candidate.with_attempt_on_time(attempt);
        let on_time = self.mark_alone(&with_other_attempt);
        let on_time_range = possible_points(&on_time, candidate, 0.0);
        let late_range = possible_points(&late, candidate, share);

        let (mut better, is_in_doubt) = if on_time_range.start() >= late_range.start() {
            *candidate = Candidate { alternative: candidate.submission, ..with_other_attempt };
            (on_time, late_range.end() > on_time_range.start())
        } else {
            (late, on_time_range.end() > late_range.start())
        };
        if is_in_doubt {
            let reason = "the attempt that was not chosen could not be marked for certain, and it may be the better one; \
                          give the total that counts, after any late penalty";
            better.doubts.push(Doubt::new(DoubtScope::Lateness, "", reason));
        }
        better
    }

    /// `None` if the student's program failed while others were running.
    fn mark(&self, candidate: &Candidate, load: Load) -> Option<Marks> {
        let Candidate { student, submission, overrides, .. } = candidate;
        let mut answers = StudentAnswers::new(self.exam, self.grading.rubric());
        let intake = match submission {
            Some(submission) => self.source.read(candidate, submission, &mut answers, load)?,
            None => Intake::default(),
        };
        if let Some(submission) = submission {
            note_doubts(student, submission, &intake, &mut answers);
        } else if !overrides.is_empty() {
            // Overrides that decide every answer, or the total, settle this.
            let reason = "an override decides some answers, but the rest of the work is not in this download";
            answers.doubts.push(Doubt::new(DoubtScope::Submission, "", reason));
        }

        let mut marks = if self.is_dry_run {
            let about_student = student.doubts.iter().map(|doubt| doubt.reason.clone());
            Marks { notes: answers.notes.into_iter().chain(about_student).collect(), ..Marks::default() }
        } else {
            score(&answers, self.grading, &candidate.fixed_questions())
        };
        if intake.is_board_passed_on_a_guess && !shows_that_board_was_read(&marks) {
            let reason = "no answer shows that the program understood the board, so it may want it in another form; \
                          if so, set `input`, `answer`, `stdin` or `format` under [grading.programs.ID]";
            marks.doubts.push(Doubt::new(DoubtScope::Submission, "", reason));
        }
        if self.grading.hide_expected && self.source.runs_programs() {
            marks.hide_what_the_program_printed();
        }
        let early_remarks = [remarks_on_handing_in(candidate), intake.remarks].concat();
        let remarks = [early_remarks.clone(), marks.remarks].concat();
        Some(Marks {
            student: student.name.clone(),
            is_late: candidate.is_late(),
            files: intake.files,
            unmatched_files: intake.unmatched_files,
            early_remarks,
            remarks,
            ..marks
        })
    }
}

/// Whether some answer has a right cost, or a path that leads from the start to the goal.
fn shows_that_board_was_read(marks: &Marks) -> bool {
    let shows_it = |verdict: Verdict| verdict.is_sound() || matches!(verdict, Verdict::NotCheapest | Verdict::NotDfs);
    marks.marks.iter().any(|mark| shows_it(mark.verdict))
}

/// What an attempt earns with the candidate's overrides and after a `penalty`, up to what it may earn if it is held.
fn possible_points(marks: &Marks, candidate: &Candidate, penalty: f64) -> RangeInclusive<f64> {
    let mut marks = marks.clone();
    marks.settle_doubts();
    for (subject, decision) in &candidate.overrides {
        marks.decide(*subject, decision.clone());
    }
    let most = if marks.is_held() { marks.max_points() } else { marks.points() };
    (1.0 - penalty) * marks.points()..=(1.0 - penalty) * most
}

/// Adds the doubts that are about the submission as a whole.
fn note_doubts(student: &Student, submission: &Submission, intake: &Intake, answers: &mut StudentAnswers) {
    answers.notes.extend(submission.notes.iter().map(|note| escape_line(note)));
    answers.doubts.extend(submission.doubts.iter().cloned());

    let has_an_answer = answers.slots.iter().any(|slot| matches!(slot, Slot::Examined(_)));
    if intake.is_damaged && !has_an_answer {
        answers.slots.fill_with(|| Slot::Lost);
    }
    if answers.doubts.is_empty() && answers.slots.iter().all(|slot| matches!(slot, Slot::Empty)) {
        let reason = "something was handed in, but no answer was found; if it is only source code, --run can mark it";
        answers.doubts.push(submission.doubt(DoubtScope::Submission, reason));
    }
    answers.doubts.extend(student.doubts.iter().cloned());
}

fn remarks_on_handing_in(candidate: &Candidate) -> Vec<String> {
    let mut remarks = Vec::new();
    match candidate.submission {
        Some(submission) => remarks.extend(submission.attempt.clone()),
        None => remarks.push(NOTHING_HANDED_IN.to_owned()),
    }
    // A penalty has a sentence of its own.
    let has_penalty = matches!(candidate.timeliness, Some(Timeliness::Late { .. }));
    if candidate.is_late() == Some(true) && !has_penalty {
        remarks.push("It was handed in late.".to_owned());
    }
    remarks
}
