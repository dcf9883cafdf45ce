//! Applies a rubric to an examined paper, and tries the others for comparison.

use super::exam::{Exam, Question};
use super::paper::{Paper, Slot};
use crate::config::{Grading, Override};
use crate::puzzle::{Convention, CostModel};
use crate::search::{Algorithm, Method};
use crate::verdict::{DfsRule, Evidence, Judge, NoKey, Rubric, Ruling, Verdict};

/// Sums of points are shown without the dust of binary fractions.
pub fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4 + 0.0
}

/// The two readings of the assignment's cost rule.
const BOTH_READINGS: [CostModel; 2] = [CostModel::Tile, CostModel::TilePlusDisplaced];

/// Rules on a paper, as often as it takes to compare rubrics.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub paper: &'a Paper<'a>,
    pub grading: &'a Grading,
    pub overrides: &'a [&'a Override],
    pub convention: Convention,
    pub rubric: Rubric,
    /// The accepted cost models, and the one that this student is taken to have used.
    pub reading: Option<(&'a [CostModel], CostModel)>,
}

impl<'a> Marker<'a> {
    pub fn answers(self) -> impl Iterator<Item = (usize, &'a Question, &'a [Evidence])> + Clone {
        let questions = self.paper.exam.questions.iter().zip(&self.paper.slots).enumerate();
        questions.filter_map(|(index, (question, slot))| match slot {
            Slot::Examined(examined) => Some((index, question, &examined.sections[..])),
            Slot::Empty | Slot::Unread(_) | Slot::Lost | Slot::Failed(..) => None,
        })
    }

    /// A config that lists one method twice asks for each cost model by name.
    pub fn has_a_choice(question: &Question, accepted: &[CostModel]) -> bool {
        let (method, model) = (question.algorithm.method(), question.algorithm.cost());
        method.takes_cost() && question.place.1 == 1 && (accepted.contains(&model) || !model.counts_moves())
    }

    pub fn algorithm(self, question: &Question) -> Algorithm {
        let reading = self.reading.filter(|(accepted, _)| Self::has_a_choice(question, accepted));
        reading.map_or(question.algorithm, |(_, model)| question.algorithm.with_cost(model))
    }

    pub fn rule(self, question: &Question, sections: &[Evidence]) -> Result<Ruling, NoKey> {
        let Self { rubric, convention, .. } = self;
        Judge { key: self.paper.exam.key(question), algorithm: self.algorithm(question), rubric, convention }
            .rule(sections)
    }

    pub fn worth(self, question: &Question, verdict: Verdict) -> f64 {
        rounded(self.grading.points.get(question.algorithm.method(), verdict))
    }

    pub fn override_of(self, question: &Question) -> Option<&'a Override> {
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
    pub fn accepting(self, accepted: &'a [CostModel], counts: impl Fn(&Question) -> bool + Copy) -> Self {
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
    pub fn mistaken_model(self, method: Method) -> Option<(CostModel, CostModel)> {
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

    pub fn would_change(self) -> Vec<&'static str> {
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
