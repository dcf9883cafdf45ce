//! Turns an examined paper into verdicts and points.

use super::exam::{Exam, Question};
use super::paper::{Paper, Slot};
use super::review::Review;
use crate::config::{Grading, Override};
use crate::puzzle::{Convention, CostModel};
use crate::search::{Algorithm, Method};
use crate::support::text::{listed, printable};
use crate::verdict::{DfsRule, Evidence, Judge, NoKey, Rubric, Ruling, Verdict};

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
    pub(super) question: usize,
    pub(super) title: String,
    /// What an override adds to the message.
    override_note: Option<String>,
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

/// Sums of points are shown without the dust of binary fractions.
pub fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4 + 0.0
}

/// The two readings of the assignment's cost rule.
const BOTH_READINGS: [CostModel; 2] = [CostModel::Tile, CostModel::TilePlusDisplaced];

/// Rules on a paper, as often as it takes to compare rubrics.
#[derive(Clone, Copy)]
struct Marker<'a> {
    paper: &'a Paper<'a>,
    grading: &'a Grading,
    overrides: &'a [&'a Override],
    convention: Convention,
    rubric: Rubric,
    /// The accepted cost models, and the one that this student is taken to have used.
    reading: Option<(&'a [CostModel], CostModel)>,
}

impl<'a> Marker<'a> {
    fn answers(self) -> impl Iterator<Item = (usize, &'a Question, &'a [Evidence])> + Clone {
        let questions = self.paper.exam.questions.iter().zip(&self.paper.slots).enumerate();
        questions.filter_map(|(index, (question, slot))| match slot {
            Slot::Examined(examined) => Some((index, question, &examined.sections[..])),
            Slot::Empty | Slot::Unread(_) | Slot::Lost | Slot::Failed(..) => None,
        })
    }

    /// A config that lists one method twice asks for each cost model by name.
    fn has_a_choice(question: &Question, accepted: &[CostModel]) -> bool {
        let (method, model) = (question.algorithm.method(), question.algorithm.cost());
        method.takes_cost() && question.place.1 == 1 && (accepted.contains(&model) || !model.counts_moves())
    }

    fn algorithm(self, question: &Question) -> Algorithm {
        let reading = self.reading.filter(|(accepted, _)| Self::has_a_choice(question, accepted));
        reading.map_or(question.algorithm, |(_, model)| question.algorithm.with_cost(model))
    }

    fn rule(self, question: &Question, sections: &[Evidence]) -> Result<Ruling, NoKey> {
        let Self { rubric, convention, .. } = self;
        Judge { key: self.paper.exam.key(question), algorithm: self.algorithm(question), rubric, convention }
            .rule(sections)
    }

    fn worth(self, question: &Question, verdict: Verdict) -> f64 {
        rounded(self.grading.points.get(question.algorithm.method(), verdict))
    }

    fn override_of(self, question: &Question) -> Option<&'a Override> {
        self.overrides.iter().copied().rfind(|set| applies(set, question, self.paper.exam))
    }

    /// The points of the answers that `counts`, but for those that an override fixes.
    fn score(self, counts: impl Fn(&Question) -> bool) -> f64 {
        let free = self.answers().filter(|(_, question, _)| counts(question) && self.override_of(question).is_none());
        rounded(
            free.filter_map(|(_, question, sections)| {
                Some(self.worth(question, self.rule(question, sections).ok()?.verdict))
            })
            .sum(),
        )
    }

    /// Takes the one accepted cost model that earns the most, the configured one on a tie. On a large
    /// board a key is dear, so a model is tried only if some stated cost fits it.
    fn accepting(self, accepted: &'a [CostModel], counts: impl Fn(&Question) -> bool + Copy) -> Self {
        let open = self.answers().filter(|(_, question, _)| Self::has_a_choice(question, accepted) && counts(question));
        let asked =
            open.clone().map(|(_, question, _)| question.algorithm.cost()).find(|model| accepted.contains(model));
        let Some(asked) = asked.or(accepted.first().copied()) else { return self };
        let may_fit = |&model: &CostModel| {
            open.clone().any(|(_, question, sections)| {
                let key = self.paper.exam.key(question);
                key.is_cheap() || sections[0].fits(key, self.convention, model) == Some(true)
            })
        };
        let under = |model| Self { reading: Some((accepted, model)), ..self };
        let score = |marker: Self| marker.score(|question| Self::has_a_choice(question, accepted) && counts(question));
        let others = accepted.iter().copied().filter(|&model| model != asked).filter(may_fit).map(under);
        others.fold(under(asked), |best, other| if score(other) > score(best) { other } else { best })
    }

    /// Another cost model that every cost stated for a method fits, where several do not fit its own.
    fn mistaken_model(self, method: Method) -> Option<(CostModel, CostModel)> {
        let own =
            self.answers().filter(|(_, question, _)| question.algorithm.method() == method && question.place.1 == 1);
        let asked = self.algorithm(own.clone().next()?.1).cost();
        let fits = |model| {
            own.clone().filter_map(move |(_, question, sections)| {
                sections[0].fits(self.paper.exam.key(question), self.convention, model)
            })
        };
        fits(asked).filter(|fits| !fits).nth(1)?;
        let used =
            CostModel::ALL.iter().find(|&&model| fits(model).next().is_some() && fits(model).all(|fits| fits))?;
        Some((*used, asked))
    }

    fn would_change(self) -> Vec<&'static str> {
        let differs = |other: Self, counts: &dyn Fn(&Question) -> bool| other.score(counts) != self.score(counts);
        let is_cheap = |question: &Question| self.paper.exam.key(question).is_cheap();
        let [with_costs, by_textbook] =
            [Rubric { require_cost: true, ..self.rubric }, Rubric { dfs: DfsRule::Textbook, ..self.rubric }];
        let is_dfs = |question: &Question| question.algorithm.method() == Method::Dfs;
        let changes = [
            (
                "require_cost = true",
                !self.rubric.require_cost && differs(Self { rubric: with_costs, ..self }, &|_| true),
            ),
            (
                "dfs = \"textbook\"",
                self.rubric.dfs != DfsRule::Textbook && differs(Self { rubric: by_textbook, ..self }, &is_dfs),
            ),
            (
                "accept_costs = [\"tile\", \"tile-plus-displaced\"]",
                self.reading.is_none()
                    && differs(self.accepting(&BOTH_READINGS, is_cheap), &|it| {
                        is_cheap(it) && Self::has_a_choice(it, &BOTH_READINGS)
                    }),
            ),
        ];
        changes.into_iter().filter_map(|(setting, matters)| matters.then_some(setting)).collect()
    }
}

pub fn applies(set: &Override, question: &Question, exam: &Exam) -> bool {
    set.algorithm.is_none_or(|method| method.0 == question.algorithm.method())
        && question.is_called(&set.puzzle, &exam.sheets[question.sheet])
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
            let (verdict, message, review) = match slot {
                Slot::Empty => (Verdict::Missing, "No answer was found.".to_owned(), None),
                Slot::Lost => (Verdict::Unreadable, "The submission could not be opened.".to_owned(), None),
                Slot::Failed(verdict, message) => (*verdict, message.clone(), None),
                Slot::Unread(review) => {
                    (Verdict::Unreadable, format!("{} {}.", review.file, review.reason), Some((**review).clone()))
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
                    (ruling.verdict, format!("{} {source}", ruling.message()), review)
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
                message,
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
