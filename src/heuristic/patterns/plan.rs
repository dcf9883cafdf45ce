//! Which tables serve a goal, and how large they are, before any is built.

use std::collections::BTreeSet;

use super::MAX_CELLS;
use super::lookup::MAX_GROUPS;
use super::orders::{MAX_TILES, factorial};
use super::partition::two_partitions;
use super::pattern::{CellMap, Member, Pattern};
use super::placements::{Grid, binomial};
use crate::puzzle::{Board, CostModel, Shape, Tile};

/// The most entries in one table. Building takes a byte for each, and a weighted table keeps it.
const MOST_UNIT_ENTRIES: u64 = 1_800_000_000;
const MOST_WEIGHTED_ENTRIES: u64 = 250_000_000;

/// One group of one partition.
#[derive(Debug, Clone)]
pub struct Group {
    /// Which of the two partitions it belongs to.
    pub partition: usize,
    pub pattern: Pattern,
    /// From the board's cells to the pattern's.
    pub map: CellMap,
    /// The tile that each member of the pattern is.
    pub tiles: Vec<Tile>,
}

/// A set of tables for one goal and one weighting of the tiles.
#[derive(Debug, Clone)]
pub struct Plan {
    pub(super) goal: Board,
    pub(super) model: CostModel,
    pub(super) groups: Vec<Group>,
}

impl Plan {
    /// The plans for a goal that fit in `cap` bytes, from small and weak to large and strong.
    pub fn ladder(goal: &Board, model: CostModel, cap: u64) -> impl Iterator<Item = Self> {
        let model = model.weights_alone();
        let (shape, tiles) = (goal.shape(), goal.shape().cells() - 1);
        let smallest = tiles.div_ceil(MAX_GROUPS / 2).max(5).min(tiles.div_ceil(2));
        let largest = if shape.cells() <= MAX_CELLS { tiles.div_ceil(2).min(MAX_TILES) } else { 0 };
        let most = if model.counts_moves() { MOST_UNIT_ENTRIES } else { MOST_WEIGHTED_ENTRIES };
        let sizes = (smallest..=largest).take_while(move |&size| approximate_entries(shape, size) <= most.min(cap));
        sizes.map(move |size| Self::new(goal, model, size)).filter(move |plan| plan.approximate_bytes() <= cap)
    }

    fn new(goal: &Board, model: CostModel, size: usize) -> Self {
        let (shape, blank) = (goal.shape(), goal.blank());
        let member = |home: usize| Member { home, weight: model.weight(goal.tiles()[home]) as u8 };
        let members: Vec<Member> = (0..shape.cells()).filter(|&cell| cell != blank).map(member).collect();
        let mut groups = Vec::new();
        for (partition, group_of) in two_partitions(shape, &members, blank, size).iter().enumerate() {
            for number in 0..members.len().div_ceil(size) {
                let mut own: Vec<Member> = members
                    .iter()
                    .zip(group_of)
                    .filter(|&(_, &group)| group == number)
                    .map(|(&member, _)| member)
                    .collect();
                let (pattern, map) = Pattern::standard(shape, &own, blank);
                own.sort_by_key(|member| map[member.home]);
                groups.push(Group {
                    partition,
                    pattern,
                    map,
                    tiles: own.iter().map(|member| goal.tiles()[member.home]).collect(),
                });
            }
        }
        Self { goal: goal.clone(), model, groups }
    }

    /// The distinct tables, largest first.
    pub(super) fn patterns(&self) -> Vec<&Pattern> {
        let mut patterns: Vec<_> =
            self.groups.iter().map(|group| &group.pattern).collect::<BTreeSet<_>>().into_iter().collect();
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.members.len()));
        patterns
    }

    pub fn approximate_bytes(&self) -> u64 {
        self.patterns().into_iter().map(Pattern::approximate_bytes).sum()
    }

    /// Such as `6-6-3 tables for 4x4, unit cost`.
    pub fn name(&self) -> String {
        let sizes = self.groups.iter().filter(|group| group.partition == 0).map(|group| group.tiles.len());
        format!("{} tables for {}, {} cost", crate::support::text::joined(sizes, "-"), self.goal.shape(), self.model)
    }
}

impl Pattern {
    pub(super) fn approximate_entries(&self) -> u64 {
        approximate_entries(self.shape, self.members.len())
    }

    pub(super) fn approximate_bytes(&self) -> u64 {
        self.approximate_entries() / if self.is_unit() { 8 } else { 1 }
    }
}

/// Counting every set's regions would take milliseconds that an easy board does not have to spare.
fn approximate_entries(shape: Shape, tiles: usize) -> u64 {
    const SAMPLES: u64 = 200;
    let mut random = fastrand::Rng::with_seed(0);
    let mut random_set = || {
        let mut set = 0_u32;
        while (set.count_ones() as usize) < tiles {
            set |= 1 << random.u32(..shape.cells() as u32);
        }
        set
    };
    let regions: u64 = (0..SAMPLES).map(|_| Grid::new(shape).regions(random_set()).count() as u64).sum();
    binomial(shape.cells(), tiles) as u64 * factorial(tiles) as u64 * regions / SAMPLES
}
