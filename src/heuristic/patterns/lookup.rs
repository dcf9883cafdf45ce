//! The estimate from a plan's tables. A move looks up only the moved tile's group in each partition.

use std::sync::Arc;

use super::pattern::CellMap;
use super::table::{Position, Probe, Table};
use super::{MAX_CELLS, Plan};
use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{BLANK, Tile};

/// In both partitions together.
pub const MAX_GROUPS: usize = 10;

/// One tile's group in one partition.
#[derive(Clone)]
struct Membership {
    group: usize,
    table: Arc<Table>,
    map: CellMap,
}

struct TileEntry {
    memberships: [Membership; 2],
    /// The weighted Manhattan distance from each cell.
    distance: [u16; MAX_CELLS],
}

pub struct Patterns {
    plan: Plan,
    /// One for each group of the plan.
    tables: Vec<Arc<Table>>,
    /// From tile 1.
    tiles: Vec<TileEntry>,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    positions: [Position; MAX_GROUPS],
    manhattan: u16,
    /// The total for each partition.
    excess: [u16; 2],
}

impl Patterns {
    pub(super) fn new(plan: &Plan, tables: Vec<Arc<Table>>) -> Self {
        let (shape, homes) = (plan.goal.shape(), plan.goal.cells_by_tile());
        let entry = |tile: Tile| {
            let mut groups = plan.groups.iter().enumerate().filter(|(_, group)| group.tiles.contains(&tile));
            let memberships = [(); 2].map(|()| {
                let (number, group) = groups.next().expect("each partition has every tile");
                Membership { group: number, table: tables[number].clone(), map: group.map }
            });
            let distance =
                |cell| shape.distance(cell, homes[usize::from(tile)]) as u16 * plan.model.weight(tile) as u16;
            TileEntry { memberships, distance: std::array::from_fn(distance) }
        };
        Self { plan: plan.clone(), tiles: (1..shape.cells() as Tile).map(entry).collect(), tables }
    }

    /// A lookup has three steps, so that a search can do each for many boards at once. This one
    /// finds the entry in one partition and starts to fetch it.
    #[inline(always)]
    pub fn request(&self, partition: usize, before: &State, Slide { tile, from, to }: Slide) -> Probe {
        let Membership { group, table, map } = &self.tiles[usize::from(tile) - 1].memberships[partition];
        table.request(before.positions[*group], map[from].into(), map[to].into())
    }

    /// Reads the entry, and returns that partition's estimate.
    #[inline(always)]
    pub fn read(&self, partition: usize, before: &State, probe: &mut Probe, Slide { tile, from, to }: Slide) -> u32 {
        let TileEntry { memberships, distance } = &self.tiles[usize::from(tile) - 1];
        let change = memberships[partition].table.read(probe, distance[to] < distance[from]);
        u32::from(before.manhattan + distance[to] - distance[from])
            + 2 * u32::from(before.excess[partition].wrapping_add(change))
    }

    /// Records both probes in `after`, a copy of `before`, and returns its estimate.
    #[inline(always)]
    pub fn commit(
        &self,
        before: &State,
        after: &mut State,
        probes: &[Probe; 2],
        Slide { tile, from, to }: Slide,
    ) -> u32 {
        let TileEntry { memberships, distance } = &self.tiles[usize::from(tile) - 1];
        after.manhattan = before.manhattan + distance[to] - distance[from];
        for (partition, (Membership { group, .. }, probe)) in memberships.iter().zip(probes).enumerate() {
            after.excess[partition] =
                before.excess[partition] + probe.position.excess - before.positions[*group].excess;
            after.positions[*group] = probe.position;
        }
        self.value(after)
    }
}

impl Estimator for Patterns {
    type State = State;

    fn start(&self, tiles: &[Tile]) -> State {
        let cell_of = |tile: Tile| tiles.iter().position(|&other| other == tile).expect("a board has every tile");
        let manhattan = (1..).zip(&self.tiles).map(|(tile, entry)| entry.distance[cell_of(tile)]).sum();
        let mut state = State { manhattan, ..State::default() };
        for ((group, table), position) in self.plan.groups.iter().zip(&self.tables).zip(&mut state.positions) {
            let mapped = |tile: Tile| usize::from(group.map[cell_of(tile)]);
            *position = table.locate(&group.tiles.iter().copied().map(mapped).collect::<Vec<_>>(), mapped(BLANK));
            state.excess[group.partition] += position.excess;
        }
        state
    }

    #[inline(always)]
    fn advance(&self, state: &mut State, _: &[Tile], slide: Slide) {
        let mut probes = [self.request(0, state, slide), self.request(1, state, slide)];
        self.read(0, state, &mut probes[0], slide);
        self.read(1, state, &mut probes[1], slide);
        self.commit(&state.clone(), state, &probes, slide);
    }

    fn as_patterns(&self, state: &State) -> Option<(&Patterns, State)> {
        Some((self, *state))
    }

    #[inline(always)]
    fn value(&self, state: &State) -> u32 {
        u32::from(state.manhattan) + 2 * u32::from(state.excess[0].max(state.excess[1]))
    }
}
