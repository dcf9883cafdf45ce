//! Tables for `tile-plus-displaced`, on up to 16 cells.
//!
//! A group of tiles pays for its own moves, and on every move, whichever tile makes it, for its own displaced tiles.
//! Each charge of a path so falls to one group, and the groups' tables add up. A table follows the blank cell by cell,
//! so it knows all the moves that a group must wait through, and not only its own.

use std::{fmt, io};

use memmap2::MmapMut;

use super::store::Subject;
use super::table::allocate;
use crate::heuristic::{Estimator, Slide};
use crate::puzzle::{BLANK, Board, Move, Shape, Tile};
use crate::support::text::joined;

/// A cell takes four bits of an index: the blank's the lowest, and then each member's.
const BITS: usize = 4;
pub const MAX_CHARGED_CELLS: usize = 1 << BITS;
const MAX_GROUPS: usize = 8;

#[derive(Debug, Clone)]
pub struct ChargedGroup {
    shape: Shape,
    blank: usize,
    /// Each tile, and its home.
    members: Vec<(Tile, usize)>,
}

/// Two partitions of a goal's tiles into groups of one size: along the rows, and along the columns.
#[derive(Debug, Clone)]
pub struct ChargedPlan {
    pub(super) groups: Vec<ChargedGroup>,
    pub(super) name: String,
}

impl ChargedPlan {
    /// The plans for a goal that fit in `cap` bytes, the weaker first.
    pub fn ladder(goal: &Board, cap: u64) -> impl Iterator<Item = Self> {
        let sizes = (4..=5).filter(|_| goal.shape().cells() <= MAX_CHARGED_CELLS);
        sizes.map(|size| Self::new(goal, size)).filter(move |plan| plan.bytes() <= cap)
    }

    fn new(goal: &Board, size: usize) -> Self {
        let (shape, blank) = (goal.shape(), goal.blank());
        let (mut groups, sides, home): (_, _, [usize; 2]) =
            (Vec::new(), [shape.rows(), shape.cols()], shape.row_and_col(blank).into());
        // Full groups are formed farthest from the blank's home.
        let from_afar = |cell: usize, axis: usize| {
            let line = <[usize; 2]>::from(shape.row_and_col(cell))[axis];
            if 2 * home[axis] + 1 >= sides[axis] { line } else { sides[axis] - line }
        };
        for axis in [0, 1] {
            let mut members: Vec<(Tile, usize)> =
                goal.tiles().iter().copied().zip(0..).filter(|&(tile, _)| tile != BLANK).collect();
            members.sort_by_key(|&(_, cell)| (from_afar(cell, axis), from_afar(cell, 1 - axis)));
            groups.extend(members.chunks(size).map(|members| ChargedGroup { shape, blank, members: members.to_vec() }));
        }
        let sizes = joined(groups[..groups.len() / 2].iter().map(|group| group.members.len()), "-");
        Self { groups, name: format!("{sizes} tables for {shape}, tile-plus-displaced cost") }
    }

    pub fn bytes(&self) -> u64 {
        self.groups.iter().map(|group| group.bytes() as u64).sum()
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl ChargedGroup {
    pub(super) fn bytes(&self) -> usize {
        size_of::<u16>() << (BITS * (self.members.len() + 1))
    }

    /// The arrangements of its tiles and the blank.
    pub(super) fn entries(&self) -> u64 {
        (0..=self.members.len()).map(|taken| (self.shape.cells() - taken) as u64).product()
    }

    fn index(&self, blank: usize, cell_of: impl Fn(Tile, usize) -> usize) -> u32 {
        self.members.iter().rev().fold(0, |index, &(tile, home)| (index | cell_of(tile, home) as u32) << BITS)
            | blank as u32
    }

    /// Dijkstra's algorithm, backwards from the goal. An entry is a cost plus 1, so that 0 stands for unreached.
    pub(super) fn build(&self) -> io::Result<MmapMut> {
        let mut data = allocate(self.bytes())?;
        let (costs, goal) = (data.as_chunks_mut::<2>().0, self.index(self.blank, |_, home| home));
        let neighbours: Vec<Vec<usize>> = (0..self.shape.cells())
            .map(|cell| Move::ALL.into_iter().filter_map(|step| self.shape.neighbour(cell, step)).collect())
            .collect();
        // No move costs as much as there are buckets.
        let (mut buckets, mut waiting) = (vec![Vec::new(); 32], 1);
        costs[goal as usize] = 1_u16.to_le_bytes();
        buckets[1].push(goal);
        for cost in 1..u16::MAX {
            while let Some(index) = buckets[usize::from(cost) % 32].pop() {
                waiting -= 1;
                if u16::from_le_bytes(costs[index as usize]) < cost {
                    continue;
                }
                let (blank, mut displaced) = (index as usize % MAX_CHARGED_CELLS, 0);
                // For each cell, its member's weight and the lowest bit of that member's part of the index.
                let mut occupants = [(0, 0); MAX_CHARGED_CELLS];
                for (shift, &(tile, home)) in (BITS..).step_by(BITS).zip(&self.members) {
                    let cell = (index >> shift) as usize % MAX_CHARGED_CELLS;
                    (occupants[cell], displaced) = ((tile, 1 << shift), displaced + u16::from(cell != home));
                }
                for &cell in &neighbours[blank] {
                    let (weight, bit) = occupants[cell];
                    let (before, total) = (index ^ ((blank ^ cell) as u32 * (bit | 1)), cost + weight + displaced);
                    if u16::from_le_bytes(costs[before as usize]).wrapping_sub(1) >= total {
                        costs[before as usize] = total.to_le_bytes();
                        buckets[usize::from(total) % 32].push(before);
                        waiting += 1;
                    }
                }
            }
            if waiting == 0 {
                break;
            }
        }
        Ok(data)
    }
}

impl fmt::Display for ChargedGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles = joined(self.members.iter().map(|(tile, home)| format!("{home}:{tile}")), ",");
        write!(f, "charged size={} blank={} tiles={tiles}", self.shape, self.blank)
    }
}

impl Subject for ChargedGroup {
    fn stem(&self) -> String {
        format!("{}-displaced-{}-tiles", self.shape, self.members.len())
    }
}

/// The estimate from a plan's tables: the larger sum of its two partitions.
pub struct Charged {
    plan: ChargedPlan,
    tables: Vec<MmapMut>,
    /// For each tile and group, the lowest bits of the blank's part of the index and of that tile's.
    bits: [[u32; MAX_GROUPS]; MAX_CHARGED_CELLS],
}

impl Charged {
    pub(super) fn new(plan: ChargedPlan, tables: Vec<MmapMut>) -> Self {
        let mut bits = [[1; MAX_GROUPS]; MAX_CHARGED_CELLS];
        for (number, group) in plan.groups.iter().enumerate() {
            (1..)
                .zip(&group.members)
                .for_each(|(place, &(tile, _))| bits[usize::from(tile)][number] |= 1 << (BITS * place));
        }
        Self { plan, tables, bits }
    }
}

impl Estimator for Charged {
    type State = [u32; MAX_GROUPS];

    fn start(&self, tiles: &[Tile]) -> Self::State {
        let cell_of = |tile: Tile, _| tiles.iter().position(|&other| other == tile).expect("a board has every tile");
        std::array::from_fn(|number| {
            self.plan.groups.get(number).map_or(0, |group| group.index(cell_of(BLANK, 0), cell_of))
        })
    }

    #[inline(always)]
    fn advance(&self, indexes: &mut Self::State, _: &[Tile], Slide { tile, from, to }: Slide) {
        let bits = &self.bits[usize::from(tile) % MAX_CHARGED_CELLS];
        *indexes = std::array::from_fn(|number| indexes[number] ^ ((from ^ to) as u32 * bits[number]));
    }

    #[inline(always)]
    fn value(&self, indexes: &Self::State) -> u32 {
        let mut totals = [0; 2];
        for (number, (table, &index)) in self.tables.iter().zip(indexes).enumerate() {
            let cost = u16::from_le_bytes(table.as_chunks::<2>().0[index as usize]);
            totals[usize::from(2 * number >= self.tables.len())] += u32::from(cost.saturating_sub(1));
        }
        totals[0].max(totals[1])
    }
}
