//! Numbers the placements of a pattern: a set of occupied cells, and the blank's region among the rest.
//!
//! They are numbered by *level*, the sum of the occupied cells' rows and columns. A move changes the
//! level by exactly one, which lets the builder work on a whole level in parallel.

use crate::puzzle::Shape;

/// A set of cells, one bit each.
pub type Cells = u32;

/// How many cells of `set` come before `cell`.
#[inline(always)]
pub fn slot(set: Cells, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

pub fn members(mut set: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

pub fn binomial(n: usize, k: usize) -> usize {
    if k > n { 0 } else { (0..k).fold(1, |product, index| product * (n - index) / (index + 1)) }
}

/// A board's cells as bits.
#[derive(Clone, Copy)]
pub struct Grid {
    cols: usize,
    all: Cells,
    first_col: Cells,
}

impl Grid {
    pub fn new(shape: Shape) -> Self {
        let first_col = (0..shape.rows()).map(|row| 1 << (row * shape.cols())).sum();
        Self { cols: shape.cols(), all: (1 << shape.cells()) - 1, first_col }
    }

    /// The cells outside `set` that a blank at `cell` reaches.
    pub fn region(self, set: Cells, cell: usize) -> Cells {
        let mut region: Cells = 1 << cell;
        loop {
            let sideways = (region << 1 & !self.first_col) | (region & !self.first_col) >> 1;
            let grown = (region | sideways | region << self.cols | region >> self.cols) & self.all & !set;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    pub fn regions(self, set: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !set;
        std::iter::from_fn(move || {
            let region = self.region(set, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }
}

/// Where the number of a set's first placement stands in its second word, above the cells' nibbles.
const FIRST_SHIFT: usize = 4 * (super::MAX_CELLS - 16);

/// One set's placements: four bits for the region of each cell, then the number of the first region's.
#[derive(Debug, Clone, Copy)]
#[repr(align(16))]
pub struct Regions([u64; 2]);

impl Regions {
    pub const NONE: Self = Self([0; 2]);

    #[inline(always)]
    pub fn placement(&self, blank: usize) -> usize {
        ((self.0[1] >> FIRST_SHIFT) + (self.0[blank / 16 % 2] >> (4 * (blank % 16)) & 0xf)) as usize
    }
}

/// Enough for either half of a set. Tables of a fixed size need no bounds check.
const HALVES: usize = 1 << super::MAX_CELLS.div_ceil(2);

pub struct Placements {
    /// A set's rank is the sum of one entry for its low bits and one for its high bits.
    low_ranks: [u16; HALVES],
    high_ranks: [u32; HALVES],
    low_bits: usize,
    low_mask: Cells,
    /// By rank.
    sets: Vec<Regions>,
    /// Each placement's set and region.
    pub list: Vec<(Cells, Cells)>,
    /// The first placement of each level, and then the total.
    pub level_starts: Vec<usize>,
}

impl Placements {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        let (cells, grid, low_bits) = (shape.cells(), Grid::new(shape), shape.cells() / 2);
        // The combinatorial number system: the nth member, at cell c, adds C(c, n).
        let rank = |bits: Cells, below: usize| -> u32 {
            members(bits).zip(below + 1..).map(|(cell, nth)| binomial(cell, nth) as u32).sum()
        };
        let high_rank = |bits: Cells| rank(bits << low_bits, tiles.saturating_sub(bits.count_ones() as usize));
        let mut placements = Self {
            low_ranks: [0; HALVES],
            high_ranks: [0; HALVES],
            low_bits,
            low_mask: (1 << low_bits) - 1,
            sets: vec![Regions::NONE; binomial(cells, tiles)],
            list: Vec::new(),
            level_starts: Vec::new(),
        };
        (0..1 << low_bits).for_each(|bits| placements.low_ranks[bits as usize] = rank(bits, 0) as u16);
        (0..1 << (cells - low_bits)).for_each(|bits| placements.high_ranks[bits as usize] = high_rank(bits));
        let heights: Vec<usize> = (0..cells).map(|cell| shape.distance(0, cell)).collect();
        let mut levels = vec![Vec::new(); tiles * (shape.rows() + shape.cols())];
        for set in std::iter::successors(Some((1 << tiles) - 1), |&set| Some(next_of_same_size(set)))
            .take(placements.sets.len())
        {
            levels[members(set).map(|cell| heights[cell]).sum::<usize>()].push(set);
        }
        for level in levels.into_iter().filter(|level| !level.is_empty()) {
            placements.level_starts.push(placements.list.len());
            level.into_iter().for_each(|set| placements.add(grid, set));
        }
        placements.level_starts.push(placements.list.len());
        placements
    }

    fn add(&mut self, grid: Grid, set: Cells) {
        let mut words = [0, (self.list.len() as u64) << FIRST_SHIFT];
        for (number, region) in grid.regions(set).enumerate() {
            members(if number > 0 { region } else { 0 })
                .for_each(|cell| words[cell / 16] |= (number as u64) << (4 * (cell % 16)));
            self.list.push((set, region));
        }
        let rank = self.rank(set);
        self.sets[rank] = Regions(words);
    }

    #[inline(always)]
    fn rank(&self, set: Cells) -> usize {
        let (low, high) = ((set & self.low_mask) as usize, set as usize >> self.low_bits);
        usize::from(self.low_ranks[low % HALVES]) + self.high_ranks[high % HALVES] as usize
    }

    #[inline(always)]
    pub fn regions(&self, set: Cells) -> &Regions {
        &self.sets[self.rank(set)]
    }

    /// The number of the placement with these cells occupied and the blank at a free one.
    #[inline(always)]
    pub fn number(&self, set: Cells, blank: usize) -> usize {
        self.regions(set).placement(blank)
    }
}

/// Gosper's method.
fn next_of_same_size(set: Cells) -> Cells {
    let raised = set + (1 << set.trailing_zeros());
    raised | (set ^ raised) >> (set.trailing_zeros() + 2)
}
