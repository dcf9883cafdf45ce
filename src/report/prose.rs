//! The sentences that the report and the slides share, as plain text.

use std::collections::BTreeSet;

use super::Study;
use super::ranking::{COST, EXPANDED, FRONTIER, LENGTH, MEDIAN, MILLISECONDS, TOTAL, extremes};
use super::study::{Subject, median};
use crate::puzzle::CostModel;
use crate::search::{Algorithm, Method};
use crate::support::text::{counted, grouped, listed};

/// Three significant digits for small numbers, whole ones otherwise.
pub fn figure(value: f64) -> String {
    if value >= 100.0 || value.fract() == 0.0 {
        return grouped(value.round() as u64);
    }
    let decimals = (2 - value.log10().floor() as i32).clamp(0, 4) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A puzzle's name without its folders, and short enough for a sentence.
pub fn short_name(subject: &Subject) -> String {
    subject.name.rsplit('/').next().unwrap_or("").chars().take(40).collect()
}

pub fn methods(study: &Study) -> Vec<Method> {
    study.algorithms.iter().map(|algorithm| algorithm.method()).collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn how_it_works(method: Method) -> &'static str {
    match method {
        Method::Bfs => "expands boards in order of depth, so its path has the fewest moves",
        Method::Dfs => "follows one branch as far as it can and returns the first path it meets",
        Method::Ids => "repeats DFS under a rising depth limit, so its path has the fewest moves",
        Method::Greedy => "expands the board that looks nearest to the goal, with no promise of a short path",
        Method::Dijkstra => "expands the cheapest board first, so its path costs least",
        Method::AStar => "adds an estimate of the remaining cost, and still finds a cheapest path",
        Method::IdaStar => "repeats a depth-first search under a rising bound, in very little memory",
        Method::Quick => "finishes the board line by line, with no promise of the shortest path",
    }
}

pub fn pricing(model: CostModel) -> &'static str {
    match model {
        CostModel::Unit => "every move costs 1",
        CostModel::Tile => "a move costs the number on the moved tile",
        CostModel::TilePlusDisplaced => "a move costs the moved tile's number plus the count of displaced tiles",
    }
}

pub const RULES: &str = "A sliding-tile puzzle is a grid of numbered tiles and one blank. A move slides a neighbouring tile into the blank.";
pub const METHOD: &str = "Each search ran alone, forwards from the start, and every path was replayed as a check. Times are medians of up to five runs.";

/// The goal, if all the puzzles share a small one, and the move order.
pub fn setting(study: &Study) -> String {
    let goal = study.subjects[0].puzzle.goal();
    let is_shared = goal.tiles().len() <= 16 && study.subjects.iter().all(|subject| subject.puzzle.goal() == goal);
    let name = format!("Here it is the {}-puzzle, with the goal {goal} (0 is the blank). ", goal.tiles().len() - 1);
    let order = listed(&study.order.moves().map(|step| step.word()));
    format!("{}The blank's moves are tried in the order {order}.", if is_shared { &name } else { "" })
}

/// Such as `40 puzzles (3x3, 1 to 30 moves deep)`.
pub fn sample(study: &Study) -> String {
    let shapes: Vec<_> =
        study.subjects.iter().map(|subject| subject.puzzle.shape()).collect::<BTreeSet<_>>().into_iter().collect();
    let sizes = if shapes.len() > 3 { format!("{} sizes", shapes.len()) } else { listed(&shapes).replace('x', "×") };
    let depths = study.subjects.iter().filter_map(|subject| subject.depth);
    let depths = match (depths.clone().min(), depths.max()) {
        (Some(low), Some(high)) if low < high => format!(", {low} to {high} moves deep"),
        (Some(only), _) => format!(", {} deep", counted(only, "move")),
        _ => String::new(),
    };
    format!("{} ({sizes}{depths})", counted(study.subjects.len(), "puzzle"))
}

fn sure_of_least_cost(study: &Study) -> impl Iterator<Item = Algorithm> {
    study.algorithms.iter().copied().filter(|algorithm| algorithm.is_optimal() && algorithm.cost() == study.common)
}

/// The sentences on the least costs, as priced here and with displaced tiles charged for too.
pub fn costs(study: &Study) -> impl Iterator<Item = String> {
    let least = least_costs(study);
    let charged = displaced_charge(study, least.is_some());
    least.into_iter().chain(charged)
}

/// The least cost of each puzzle, if there are so few that a sentence can hold them.
fn least_costs(study: &Study) -> Option<String> {
    const LONGEST: usize = 160;
    let solved = study.solved(sure_of_least_cost(study).next()?).take(LONGEST);
    let costs: Vec<_> = solved.map(|(subject, _, path)| format!("{} for {}", path.cost, short_name(subject))).collect();
    Some(listed(&costs))
        .filter(|list| (1..=LONGEST).contains(&list.len()))
        .map(|list| format!("The least cost is {list}."))
}

/// What charging for displaced tiles as well, as the assignment's prose does, makes of the least costs.
fn displaced_charge(study: &Study, follows_list: bool) -> Option<String> {
    const MOST_LISTED: usize = 6;
    let solved = study.solved(sure_of_least_cost(study).next()?);
    let costs: Vec<u64> = solved.map(|(subject, ..)| subject.cost_with_displaced).collect::<Option<_>>()?;
    let typical = figure(median(costs.iter().map(|&cost| cost as f64))?);
    let result = if follows_list && costs.len() <= MOST_LISTED {
        format!("that would be {}", listed(&costs))
    } else {
        format!("the median least cost would be {typical}")
    };
    Some(format!("If each move also paid the number of displaced tiles, {result}."))
}

/// A list that stays short however many algorithms ran.
fn few(mut labels: Vec<String>) -> String {
    if labels.len() > 3 {
        let others = labels.drain(2..).count();
        labels.push(format!("{others} others"));
    }
    listed(&labels)
}

/// One sentence for each chart: work, length and cost.
pub fn comparisons(study: &Study) -> [Option<String>; 3] {
    let compare = |measure, quantity: &str| {
        let [(best, low), (worst, high)] = extremes(study, measure, MEDIAN)?;
        Some(format!(
            "The median {quantity} ranged from {} for {} to {} for {}.",
            figure(low),
            few(best),
            figure(high),
            few(worst)
        ))
    };
    [
        compare(EXPANDED, "number of boards expanded"),
        compare(LENGTH, "number of moves"),
        compare(COST, &format!("{} cost", study.common)),
    ]
}

/// Which algorithms promise a cheapest path, if not all do.
fn guarantee(study: &Study) -> Option<String> {
    let labels: Vec<String> = sure_of_least_cost(study).map(|algorithm| study.label(algorithm)).collect();
    (1..study.algorithms.len())
        .contains(&labels.len())
        .then(|| format!("Only {} can promise the least {} cost on every board.", few(labels), study.common))
}

/// Ranks by totals: medians tie when a path is longer or dearer on only a few boards.
pub fn conclusions(study: &Study) -> Vec<String> {
    let praises = [
        (LENGTH, "made the fewest moves"),
        (COST, "paid the least"),
        (EXPANDED, "expanded the fewest boards"),
        (FRONTIER, "kept the smallest frontier"),
        (MILLISECONDS, "took the least time"),
    ];
    let mut winners: Vec<(Vec<String>, Vec<&str>)> = Vec::new();
    for ([(best, _), _], praise) in
        praises.into_iter().filter_map(|(measure, praise)| Some((extremes(study, measure, TOTAL)?, praise)))
    {
        match winners.iter_mut().find(|(name, _)| *name == best) {
            Some((_, merits)) => merits.push(praise),
            None => winners.push((best, vec![praise])),
        }
    }
    let mut conclusions: Vec<String> =
        winners.into_iter().map(|(names, merits)| format!("{} {}.", few(names), listed(&merits))).collect();
    if let Some(first) = conclusions.first_mut() {
        first.insert_str(0, "Summed over the puzzles, ");
        conclusions.extend(guarantee(study));
        return conclusions;
    }
    vec![match study.subjects.iter().any(|subject| subject.puzzle.is_solvable()) {
        true => "These runs do not rank the algorithms; that takes two of them finishing the same unsolved puzzle."
            .to_owned(),
        false => "None of these boards can reach its goal, so parity settled them all and no algorithm had to search."
            .to_owned(),
    }]
}
