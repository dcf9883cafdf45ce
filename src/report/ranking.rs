//! What the algorithms are measured by, and which did best and worst.

use super::Study;
use super::study::{FoundPath, Subject, Trial, median};
use crate::search::Algorithm;

pub type Measure = fn(&Trial, &FoundPath) -> f64;

pub const LENGTH: Measure = |_, path| path.length as f64;
pub const COST: Measure = |_, path| path.common_cost as f64;
pub const EXPANDED: Measure = |trial, _| trial.counters.expanded as f64;
pub const FRONTIER: Measure = |trial, _| trial.counters.peak_frontier as f64;
pub const MILLISECONDS: Measure = |trial, _| trial.counters.elapsed.as_secs_f64() * 1e3;

/// One figure for many measurements; `None` if there are none.
pub type Summary = fn(Vec<f64>) -> Option<f64>;

pub const MEDIAN: Summary = median;
pub const TOTAL: Summary = |values| values.into_iter().reduce(|sum, value| sum + value);

/// The algorithms with the lowest and the highest figure, on the puzzles that all that solved any did.
pub fn extremes(study: &Study, measure: Measure, summary: Summary) -> Option<[(Vec<String>, f64); 2]> {
    let rivals: Vec<Algorithm> =
        study.algorithms.iter().copied().filter(|&algorithm| study.solved(algorithm).next().is_some()).collect();
    let is_shared =
        |subject: &Subject| rivals.iter().all(|&rival| subject.trial(rival).is_some_and(|trial| trial.path.is_some()));
    let score = |&algorithm: &Algorithm| {
        let shared = study.solved(algorithm).filter(|(subject, ..)| is_shared(subject));
        Some((study.label(algorithm), summary(shared.map(|(_, trial, path)| measure(trial, path)).collect())?))
    };
    let scores: Vec<_> = rivals.iter().filter_map(score).collect();
    let values = || scores.iter().map(|&(_, value)| value);
    let (low, high) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
    let holders = |value: f64| {
        let labels: Vec<_> = scores.iter().filter(|score| score.1 == value).map(|(label, _)| label.clone()).collect();
        (labels, value)
    };
    (low < high).then(|| [holders(low), holders(high)])
}
