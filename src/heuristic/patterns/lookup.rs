//! The estimate from a plan's tables. A move looks up only the moved tile's group in each partition.

use std::sync::Arc;

use super::Plan;
use super::table::{Position, Probe, Request, Shift, Table};
use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{BLANK, Tile};

/// In both partitions together.
pub const MAX_GROUPS: usize = 10;

/// What one tile's move between two cells means for each partition, worked out in advance.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    parts: [Part; 2],
    pub weight: u16,
}

#[derive(Clone, Copy, Default)]
struct Part {
    group: u8,
    shift: Shift,
}

pub struct Patterns {
    plan: Plan,
    /// One for each group of the plan, and then repeats.
    tables: [Arc<Table>; MAX_GROUPS],
    /// By tile from 1, then by the cell that it enters, then by the side from which it comes.
    lookups: Vec<Lookup>,
    cells: usize,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    positions: [Position; MAX_GROUPS],
    /// Each partition's estimate.
    totals: [u16; 2],
}

/// Numbers the four neighbours of a cell: above, left, right and below.
#[inline(always)]
fn side(from: usize, to: usize) -> usize {
    usize::from(from + 1 >= to) + usize::from(from > to) + usize::from(from > to + 1)
}

impl Patterns {
    pub(super) fn new(plan: &Plan, tables: Vec<Arc<Table>>) -> Self {
        let shape = plan.goal.shape();
        let lookup = |tile: Tile, from: usize, to: usize| {
            let mut groups = plan.groups.iter().enumerate().filter_map(|(number, group)| {
                Some((number, group, group.pattern.members[group.tiles.iter().position(|&own| own == tile)?]))
            });
            let parts = [(); 2].map(|()| {
                let (number, group, member) = groups.next().expect("each partition has every tile");
                let shift = Shift::new(group.pattern.shape, member, group.map[from].into(), group.map[to].into());
                Part { group: number as u8, shift }
            });
            Lookup { parts, weight: plan.model.weight(tile) as u16 }
        };
        let mut lookups = Vec::new();
        for (tile, to) in (1..shape.cells() as Tile).flat_map(|tile| (0..shape.cells()).map(move |to| (tile, to))) {
            // A side that is off the board gets an entry that is never used.
            let sides = [to.wrapping_sub(shape.cols()), to.wrapping_sub(1), to + 1, to + shape.cols()];
            lookups.extend(sides.map(|from| lookup(tile, from.min(shape.cells() - 1), to)));
        }
        let tables = std::array::from_fn(|group| tables[group % tables.len()].clone());
        Self { plan: plan.clone(), tables, lookups, cells: shape.cells() }
    }

    #[inline(always)]
    pub fn lookup(&self, Slide { tile, from, to }: Slide) -> Lookup {
        self.lookups[((usize::from(tile) - 1) * self.cells + to) * 4 + side(from, to)]
    }

    #[inline(always)]
    pub fn request(&self, lookup: &Lookup, before: &State) -> [Request<'_>; 2] {
        let [a, b] = &lookup.parts;
        [self.table(a).request(a.position(before), a.shift), self.table(b).request(b.position(before), b.shift)]
    }

    #[inline(always)]
    pub fn probe(&self, lookup: &Lookup, requests: &[Request; 2]) -> [Probe<'_>; 2] {
        let [a, b] = &lookup.parts;
        [self.table(a).probe(&requests[0], a.shift.from.into()), self.table(b).probe(&requests[1], b.shift.from.into())]
    }

    #[inline(always)]
    fn table(&self, part: &Part) -> &Table {
        &self.tables[usize::from(part.group)]
    }
}

/// A lookup comes in steps, so that a search can do each for many boards while memory answers.
///
/// In each partition, a move adds twice its *rise* to the cost so far plus the estimate.
impl Lookup {
    /// A floor under [`Self::outlook`] that needs no table: no excess falls below zero.
    #[inline(always)]
    pub fn least_outlook(&self, before: &State) -> u16 {
        let floor =
            |total: u16, part: &Part| total + 2 * u16::from(part.shift.most_fall) - 2 * part.position(before).excess;
        floor(before.totals[0], &self.parts[0]).max(floor(before.totals[1], &self.parts[1]))
    }

    #[inline(always)]
    pub fn rises(requests: &[Request; 2], probes: [Probe; 2]) -> [u16; 2] {
        [requests[0].rise(probes[0]), requests[1].rise(probes[1])]
    }

    /// The cost of the move plus the estimate after it.
    #[inline(always)]
    pub fn outlook(&self, before: &State, rises: [u16; 2]) -> u16 {
        (before.totals[0] + 2 * rises[0]).max(before.totals[1] + 2 * rises[1])
    }

    #[inline(always)]
    pub fn commit(&self, state: &mut State, requests: &[Request; 2], rises: [u16; 2]) {
        for (partition, part) in self.parts.iter().enumerate() {
            state.positions[usize::from(part.group)] = requests[partition].position(rises[partition]);
            state.totals[partition] = state.totals[partition] + 2 * rises[partition] - self.weight;
        }
    }
}

impl Part {
    #[inline(always)]
    fn position(&self, state: &State) -> Position {
        state.positions[usize::from(self.group)]
    }
}

impl Estimator for Patterns {
    type State = State;

    fn start(&self, tiles: &[Tile]) -> State {
        let Plan { goal, model, groups } = &self.plan;
        let cell_in =
            |tiles: &[Tile], tile: Tile| tiles.iter().position(|&other| other == tile).expect("a board has every tile");
        let distance = |tile| {
            goal.shape().distance(cell_in(tiles, tile), cell_in(goal.tiles(), tile)) as u16 * model.weight(tile) as u16
        };
        let mut state = State { totals: [(1..tiles.len() as Tile).map(distance).sum(); 2], ..State::default() };
        for ((group, table), position) in groups.iter().zip(&self.tables).zip(&mut state.positions) {
            let mapped = |tile: Tile| usize::from(group.map[cell_in(tiles, tile)]);
            *position = table.locate(&group.tiles.iter().copied().map(mapped).collect::<Vec<_>>(), mapped(BLANK));
            state.totals[group.partition] += 2 * position.excess;
        }
        state
    }

    #[inline(always)]
    fn advance(&self, state: &mut State, _: &[Tile], slide: Slide) {
        let lookup = self.lookup(slide);
        let requests = self.request(&lookup, state);
        lookup.commit(state, &requests, Lookup::rises(&requests, self.probe(&lookup, &requests)));
    }

    #[inline(always)]
    fn value(&self, state: &State) -> u32 {
        state.totals[0].max(state.totals[1]).into()
    }

    fn as_patterns(&self, state: &State) -> Option<(&Patterns, State)> {
        Some((self, *state))
    }
}
