//! Finds a good path by beam search while a long proof is under way.
//!
//! An iteration whose bound is just below that path's cost then proves it cheapest, and the last and longest iteration
//! is not needed. The canonical path gains nothing from this, because it takes that last iteration to find it.

use crate::puzzle::{CostModel, Puzzle};
use crate::search::algorithms::quick::{self, Resources};
use crate::search::meter::Meter;
use crate::search::outcome::PricedPath;

/// A beam search gets the expansions that the next iteration is likely to take, divided by this. A board in a beam
/// takes about twice as long as one in IDA*.
const WORK_DIVISOR: u64 = 32;
/// Less work than this does not pay for preparing a beam.
const LEAST_WORK: u64 = 200_000;

pub struct UpperBound<'a> {
    puzzle: &'a Puzzle,
    model: CostModel,
    resources: Resources<'a>,
    /// The least work that the next beam search must have. It doubles, so that none repeats the one before.
    least_work: u64,
    best: Option<PricedPath>,
}

impl<'a> UpperBound<'a> {
    pub fn new(puzzle: &'a Puzzle, model: CostModel, resources: Resources<'a>) -> Self {
        Self { puzzle, model, resources, least_work: LEAST_WORK, best: None }
    }

    /// Looks for a cheaper path if that could spare enough of the `expansions_ahead`, and returns the cheapest so far.
    pub fn refresh(&mut self, lower_bound: u32, expansions_ahead: u64, meter: &mut Meter) -> Option<&PricedPath> {
        let work = expansions_ahead / WORK_DIVISOR;
        let may_improve = self.best.as_ref().is_none_or(|best| best.cost > lower_bound);
        if work >= self.least_work && may_improve {
            self.least_work = 2 * work;
            if let Some(found) = self.beam_search(work, lower_bound, meter)
                && self.best.as_ref().is_none_or(|best| found.cost < best.cost)
            {
                meter.best_known = Some(found.moves.clone());
                self.best = Some(found);
            }
        }
        self.best.as_ref()
    }

    fn beam_search(&self, work: u64, lower_bound: u32, meter: &mut Meter) -> Option<PricedPath> {
        let counters = meter.counters;
        let result = quick::search(self.puzzle, self.model, &[work], lower_bound, self.resources, meter);
        // The counters are those of IDA* alone.
        meter.counters = counters;
        meter.release_memory();
        let moves = result.path?;
        let cost = self.puzzle.verify(&moves, self.model).ok()? as u32;
        Some(PricedPath { cost, moves })
    }
}
