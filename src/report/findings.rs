//! What stands out in the data. A finding exists only if the data shows it.

use super::Study;
use super::prose::{figure, short_name};
use super::study::median;
use crate::search::{Algorithm, Method};
use crate::support::text::{counted, grouped, listed};

pub struct Finding {
    pub headline: String,
    pub evidence: String,
}

pub fn all(study: &Study) -> Vec<Finding> {
    let finders = [long_dfs_paths, cheapest_is_longer, heuristic_saving, unsolvable_boards, stopped_runs];
    finders.into_iter().filter_map(|finder| finder(study)).collect()
}

fn finding(headline: &str, evidence: String) -> Option<Finding> {
    Some(Finding { headline: headline.to_owned(), evidence })
}

fn long_dfs_paths(study: &Study) -> Option<Finding> {
    let dfs = *study.algorithms.iter().find(|algorithm| algorithm.method() == Method::Dfs)?;
    let known = study
        .solved(dfs)
        .filter_map(|(subject, _, path)| Some((subject, path.length, subject.depth.filter(|&depth| depth > 0)?)));
    let ratio = |&(_, length, depth): &(_, usize, usize)| length as f64 / depth as f64;
    let (worst, length, depth) =
        known.clone().max_by(|a, b| ratio(a).total_cmp(&ratio(b))).filter(|worst| ratio(worst) > 1.0)?;
    let example = format!("On {} it took {} where {depth} would do.", short_name(worst), counted(length, "move"));
    let typical = median(known.clone().map(|run| ratio(&run))).filter(|_| known.count() > 1);
    let typical = typical.map(|ratio| format!(" Its median path was {} times the shortest.", figure(ratio)));
    finding("DFS goes the long way round.", example + &typical.unwrap_or_default())
}

fn cheapest_is_longer(study: &Study) -> Option<Finding> {
    let weighted =
        *study.algorithms.iter().find(|algorithm| algorithm.is_optimal() && !algorithm.cost().counts_moves())?;
    let known = study.solved(weighted).filter_map(|(subject, _, path)| Some((subject, path, subject.depth?)));
    let longer = known.clone().filter(|(_, path, depth)| path.length > *depth);
    let (subject, path, depth) = longer.clone().max_by_key(|(_, path, depth)| path.length - depth)?;
    let share = format!(
        "On {} of {}, {} found its cheapest path by extra moves.",
        longer.count(),
        counted(known.count(), "board"),
        study.label(weighted)
    );
    finding(
        "The cheapest path need not be a shortest one.",
        format!(
            "{share} On {} it used {} instead of {depth}, for a cost of {}.",
            short_name(subject),
            path.length,
            path.cost
        ),
    )
}

fn heuristic_saving(study: &Study) -> Option<Finding> {
    let is_blind = |algorithm: &&Algorithm| algorithm.is_optimal() && !algorithm.method().takes_heuristic();
    study.algorithms.iter().filter(|algorithm| algorithm.method().takes_heuristic()).find_map(|&guided| {
        let blind = *study.algorithms.iter().filter(is_blind).find(|blind| blind.cost() == guided.cost())?;
        let both = study.solved(guided).filter_map(|(subject, trial, _)| {
            Some((trial, subject.trial(blind).filter(|other| other.path.is_some())?))
        });
        let (few, many) = both.fold((0, 0), |(few, many), (trial, other)| {
            (few + trial.counters.expanded, many + other.counters.expanded)
        });
        let (guided, blind, ratio) = (study.label(guided), study.label(blind), many as f64 / few.max(1) as f64);
        let evidence = format!(
            "For the same paths, {guided} expanded {} boards and {blind} {}, which is {} times as many.",
            grouped(few),
            grouped(many),
            figure(ratio)
        );
        finding("A heuristic saves work.", evidence).filter(|_| ratio >= 1.1)
    })
}

fn unsolvable_boards(study: &Study) -> Option<Finding> {
    let unsolvable = study.subjects.iter().filter(|subject| !subject.puzzle.is_solvable());
    let example = short_name(unsolvable.clone().next()?);
    let share = format!(
        "{} of {}, such as {example}, had no solution.",
        unsolvable.count(),
        counted(study.subjects.len(), "board")
    );
    finding(
        "Some boards cannot be solved.",
        format!("{share} No move changes a board's parity, so this is known without a search."),
    )
}

fn stopped_runs(study: &Study) -> Option<Finding> {
    let stopped = |&algorithm| {
        let count = study.trials(algorithm).filter(|(_, trial)| trial.stopped_by.is_some()).count();
        (count > 0).then(|| format!("{} on {}", study.label(algorithm), counted(count, "board")))
    };
    let stops: Vec<String> = study.algorithms.iter().filter_map(stopped).take(4).collect();
    let evidence = format!(
        "A limit stopped {}. Stopped runs are counted in the table but left out of its medians.",
        listed(&stops)
    );
    finding("Not every search finished.", evidence).filter(|_| !stops.is_empty())
}
