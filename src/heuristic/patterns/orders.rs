//! The orders in which a pattern's tiles can fill its cells, numbered by dictionary rank.
//!
//! The occupied cells, read row by row, are the *slots*. A sideways move keeps every tile in its
//! slot. A vertical one takes a tile past those in between, to another slot.

/// Eight tiles have 40,320 orders, the most that 16 bits can number.
pub const MAX_TILES: usize = 8;

pub fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// The rank of an arrangement of `0..tiles.len()`.
pub fn rank(tiles: &[u8]) -> usize {
    let smaller_later = |slot: usize| tiles[slot + 1..].iter().filter(|&&later| later < tiles[slot]).count();
    (0..tiles.len()).fold(0, |rank, slot| rank * (tiles.len() - slot) + smaller_later(slot))
}

/// The arrangement of `0..count` that has this rank, padded with the numbers above.
pub fn unrank(mut rank: usize, count: usize) -> [u8; MAX_TILES] {
    let mut tiles = std::array::from_fn(|slot| slot as u8);
    let mut block = factorial(count);
    for slot in 0..count {
        block /= count - slot;
        tiles[slot..=slot + rank / block].rotate_right(1);
        rank %= block;
    }
    tiles
}

pub struct Orders {
    tiles: usize,
    count: usize,
    /// Rows of the order that each order becomes. The first row changes nothing.
    moved: Vec<u16>,
    /// Where the row for each pair of slots begins.
    rows: [[u32; MAX_TILES]; MAX_TILES],
}

impl Orders {
    /// The orders of `tiles` tiles on a board `cols` wide.
    pub fn new(tiles: usize, cols: usize) -> Self {
        let count = factorial(tiles);
        let mut orders = Self { tiles, count, moved: (0..count as u16).collect(), rows: Default::default() };
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            if from != to && from.abs_diff(to) < cols {
                orders.tabulate(from, to);
            }
        }
        orders
    }

    /// The digits of a rank for the slots outside `from..=to` do not change. So the table repeats in
    /// blocks, one for each filling of the earlier slots, and within a block it consists of runs.
    fn tabulate(&mut self, from: usize, to: usize) {
        let (tiles, block, run) = (self.tiles, factorial(self.tiles - from.min(to)), self.run(from, to));
        let row = self.moved.len();
        self.rows[from][to] = row as u32;
        self.moved.resize(row + self.count, 0);
        let table = &mut self.moved[row..];
        for start in (0..block).step_by(run) {
            let mut arrangement = unrank(start, tiles);
            if from < to {
                arrangement[from..=to].rotate_left(1)
            } else {
                arrangement[to..=from].rotate_right(1)
            }
            let target = rank(&arrangement[..tiles]);
            (0..run).for_each(|offset| table[start + offset] = (target + offset) as u16);
        }
        let (first, later) = table.split_at_mut(block);
        for (copy, shift) in later.chunks_mut(block).zip((block..).step_by(block)) {
            copy.iter_mut().zip(&*first).for_each(|(order, &original)| *order = original + shift as u16);
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many consecutive orders stay consecutive when the tile in slot `from` goes to `to`.
    pub fn run(&self, from: usize, to: usize) -> usize {
        factorial(self.tiles - 1 - from.max(to))
    }

    /// What each order becomes when the tile in slot `from` goes to `to`.
    pub fn all_moved(&self, from: usize, to: usize) -> &[u16] {
        &self.moved[self.rows[from][to] as usize..][..self.count]
    }

    /// The same for one order.
    #[inline(always)]
    pub fn moved(&self, order: u16, from: usize, to: usize) -> u16 {
        self.moved[self.rows[from % MAX_TILES][to % MAX_TILES] as usize + usize::from(order)]
    }
}
