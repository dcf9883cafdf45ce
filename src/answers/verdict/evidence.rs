//! What an answer states and what replaying its path shows, before any rule is applied.

use std::cmp::Reverse;

use super::fingerprint::Fingerprint;
use super::replayed::{ReplayedPath, Replayer};
use super::{ReferenceSolution, Rubric, description};
use crate::answers::read::{Claim, Figure, Role};
use crate::puzzle::{Convention, CostModel, Move, NearMiss};
use crate::search::Algorithm;

#[derive(Debug, Clone)]
pub struct Evidence {
    /// The claim, without its path. Its mentions are only those that equal a cost of the path.
    pub claim: Claim,
    /// The path under the blank's convention and, if it has directions, under the tile's.
    replays: Vec<ReplayedPath>,
    /// What was read, and from which lines.
    pub reading: String,
    /// Where its first statement is.
    pub line: usize,
}

impl Evidence {
    pub fn of(claim: &Claim, reference: &ReferenceSolution, algorithm: Algorithm, rubric: Rubric) -> Self {
        let mut replays = Vec::new();
        if claim.fault.is_none()
            && let Some((path, lines)) = &claim.path
        {
            let replayer = Replayer { reference, algorithm, rubric };
            replays.push(replayer.replay(path, lines, &claim.figures, Convention::Blank));
            if path.has_directions() {
                replays.push(replayer.replay(path, lines, &claim.figures, Convention::Tile));
            }
        }
        Self {
            claim: without_bulk(claim, &replays),
            replays,
            reading: description::of_claim(claim, reference.puzzle.shape()),
            line: claim.first_line(),
        }
    }

    /// The path under this convention. One without directions is the same under both.
    pub(super) fn replayed(&self, convention: Convention) -> Option<&ReplayedPath> {
        match convention {
            Convention::Blank => self.replays.first(),
            Convention::Tile => self.replays.last(),
        }
    }

    pub fn has_path(&self) -> bool {
        !self.replays.is_empty()
    }

    pub fn has_directions(&self) -> bool {
        self.replays.len() > 1
    }

    /// Hands over the moves of a DFS path that departs from ours, which are too many to keep for every answer.
    pub fn take_departing_dfs_path(&mut self) -> Option<Vec<Move>> {
        for replayed in &mut self.replays {
            if let ReplayedPath::Solves(path) = replayed
                && path.departs_from_dfs()
            {
                return Some(std::mem::take(&mut path.moves));
            }
        }
        None
    }

    pub(super) fn figures(&self, role: Role) -> impl Iterator<Item = &Figure> {
        self.claim.figures.iter().filter(move |figure| figure.role == role)
    }

    /// The figure that stands for the cost: the surest of those that are labelled as one or have no label.
    pub(super) fn stated_cost(&self) -> Option<&Figure> {
        self.figures(Role::Cost).chain(self.figures(Role::Bare)).min_by_key(|figure| Reverse(figure.standing))
    }

    /// Whether the stated cost is what a program with this cost model would state. `None` if that cannot be told.
    pub fn fits(&self, reference: &ReferenceSolution, convention: Convention, model: CostModel) -> Option<bool> {
        self.fits_with_extra(0, reference, convention, model)
    }

    /// The near misses of the assignment's cost that the stated cost fits.
    pub fn near_misses(&self, reference: &ReferenceSolution, convention: Convention) -> Vec<NearMiss> {
        if let Some(replayed) = self.replayed(convention) {
            return replayed.solving().map(|path| path.near_misses.clone()).unwrap_or_default();
        }
        // Counting before each move adds the start's count and leaves out the goal's, which is the same on every path.
        let puzzle = &reference.puzzle;
        let extra = u64::from(puzzle.start().displaced(puzzle.goal()));
        let fits = self.fits_with_extra(extra, reference, convention, CostModel::TilePlusDisplaced) == Some(true);
        Vec::from_iter(fits.then_some(NearMiss::COUNTING_BEFORE))
    }

    fn fits_with_extra(
        &self,
        extra: u64,
        reference: &ReferenceSolution,
        convention: Convention,
        model: CostModel,
    ) -> Option<bool> {
        if self.claim.fault.is_some() || !reference.puzzle.is_solvable() {
            return None;
        }
        let stated = self.stated_cost()?;
        let Some(replayed) = self.replayed(convention) else {
            let cheapest = reference.cheapest_at_hand(model)?;
            return Some(stated.value.is(cheapest.cost + extra));
        };
        let path = replayed.solving()?;
        let may_be_the_length = stated.role == Role::Bare && stated.value.is(path.length() as u64);
        if may_be_the_length {
            return None;
        }
        Some(path.cost_under(model).is_some_and(|cost| stated.value.is(cost + extra)))
    }

    /// The cost that is stated without a path, if it is a whole number.
    pub fn lone_cost(&self) -> Option<u64> {
        if self.has_path() {
            return None;
        }
        self.stated_cost()?.value.whole()
    }

    /// Whether two answers to one question cannot both be meant.
    pub fn contradicts(&self, other: &Self) -> bool {
        self.has_other_path_than(other)
            || self.has_other_cost_than(other)
            || self.claim.denial.is_some() != other.claim.denial.is_some()
            || self.claim.fault.is_some() != other.claim.fault.is_some()
    }

    fn has_other_path_than(&self, other: &Self) -> bool {
        if !self.has_path() || !other.has_path() {
            return false;
        }
        match (self.solution(), other.solution()) {
            (None, None) => self.replays != other.replays,
            (own, others) => own != others,
        }
    }

    fn has_other_cost_than(&self, other: &Self) -> bool {
        match (self.figures(Role::Cost).next(), other.figures(Role::Cost).next()) {
            (Some(own), Some(others)) => own.value != others.value,
            _ => false,
        }
    }

    /// The path, under the first convention by which it reaches the goal.
    fn solution(&self) -> Option<&Fingerprint> {
        let path = self.replays.iter().find_map(ReplayedPath::solving)?;
        Some(&path.fingerprint)
    }
}

/// The claim without the parts that may be large, because a class's evidence is all kept until it is marked.
fn without_bulk(claim: &Claim, replays: &[ReplayedPath]) -> Claim {
    let prices = replays.iter().filter_map(ReplayedPath::solving).flat_map(|path| &path.prices);
    let mentions = prices.filter_map(|price| Some((price.cost, *claim.mentions.get(&price.cost)?)));
    Claim {
        figures: claim.figures.clone(),
        denial: claim.denial,
        fault: claim.fault.clone(),
        doubt: claim.doubt.clone(),
        unsure_path: claim.unsure_path.clone(),
        unread_path: claim.unread_path,
        mentions: mentions.collect(),
        hedge: claim.hedge,
        path: None,
        start: None,
    }
}
