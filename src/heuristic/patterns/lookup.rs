//! The estimate from a plan's tables. A move looks up only the moved tile's group in each partition.

use std::sync::Arc;

use super::Plan;
use super::table::{Position, Probe, Shift, Table};
use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{BLANK, Tile};

/// In both partitions together.
pub const MAX_GROUPS: usize = 10;

/// What one tile's move between two cells means for each partition, worked out in advance.
pub struct Lookup {
    parts: [Part; 2],
    /// The change in weighted Manhattan distance, which wraps if it is negative.
    distance: u16,
    pub weight: u16,
}

struct Part {
    table: Arc<Table>,
    group: usize,
    shift: Shift,
}

pub struct Patterns {
    plan: Plan,
    /// One for each group of the plan.
    tables: Vec<Arc<Table>>,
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
        let (shape, homes) = (plan.goal.shape(), plan.goal.cells_by_tile());
        let lookup = |tile: Tile, from: usize, to: usize| {
            let (home, weight) = (homes[usize::from(tile)], plan.model.weight(tile) as u16);
            let is_nearer = shape.distance(to, home) < shape.distance(from, home);
            let mut groups = plan.groups.iter().enumerate().filter(|(_, group)| group.tiles.contains(&tile));
            let parts = [(); 2].map(|()| {
                let (number, group) = groups.next().expect("each partition has every tile");
                Part {
                    table: tables[number].clone(),
                    group: number,
                    shift: Shift::new(group.map[from].into(), group.map[to].into(), is_nearer),
                }
            });
            Lookup { parts, distance: if is_nearer { weight.wrapping_neg() } else { weight }, weight }
        };
        let mut lookups = Vec::new();
        for (tile, to) in (1..shape.cells() as Tile).flat_map(|tile| (0..shape.cells()).map(move |to| (tile, to))) {
            // A side that is off the board gets an entry that is never used.
            let sides = [to.wrapping_sub(shape.cols()), to.wrapping_sub(1), to + 1, to + shape.cols()];
            lookups.extend(sides.map(|from| lookup(tile, from.min(shape.cells() - 1), to)));
        }
        Self { plan: plan.clone(), tables, lookups, cells: shape.cells() }
    }

    #[inline(always)]
    pub fn lookup(&self, Slide { tile, from, to }: Slide) -> &Lookup {
        &self.lookups[((usize::from(tile) - 1) * self.cells + to) * 4 + side(from, to)]
    }
}

/// A lookup has three steps, so that a search can do each of them for many boards at once.
impl Lookup {
    /// Finds the entry in one partition, and starts to fetch it.
    #[inline(always)]
    pub fn request(&self, partition: usize, before: &State) -> Probe {
        let Part { table, group, shift } = &self.parts[partition];
        table.request(before.positions[*group], shift)
    }

    /// Reads the entry, and returns that partition's estimate.
    #[inline(always)]
    pub fn read(&self, partition: usize, before: &State, probe: &mut Probe) -> u16 {
        let Part { table, shift, .. } = &self.parts[partition];
        before.totals[partition].wrapping_add(self.distance).wrapping_add(table.read(probe, shift).wrapping_mul(2))
    }

    /// Records what was read for both partitions.
    #[inline(always)]
    pub fn commit(&self, state: &mut State, probes: &[Probe; 2], totals: [u16; 2]) {
        state.positions[self.parts[0].group] = probes[0].position;
        state.positions[self.parts[1].group] = probes[1].position;
        state.totals = totals;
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
        let mut probes = [lookup.request(0, state), lookup.request(1, state)];
        let totals = [lookup.read(0, state, &mut probes[0]), lookup.read(1, state, &mut probes[1])];
        lookup.commit(state, &probes, totals);
    }

    #[inline(always)]
    fn value(&self, state: &State) -> u32 {
        state.totals[0].max(state.totals[1]).into()
    }

    fn as_patterns(&self, state: &State) -> Option<(&Patterns, State)> {
        Some((self, *state))
    }
}
