//! One pattern's table, and how to read it.
//!
//! A weighted table has a byte for each entry. A unit table has one bit, the excess modulo 2. There
//! a move changes the cost by exactly 1, so a move towards a tile's home raises the excess by 0 or
//! 1, a move away lowers it by 0 or 1, and the bit says which (after Clausecker and Reinefeld).

use std::io;
use std::sync::Arc;

use memmap2::MmapMut;

use super::orders::{self, Orders};
use super::pattern::Pattern;
use super::placements::{Cells, Grid, Placements, members, slot};
use crate::puzzle::{Move, Shape};
use crate::support::cpu::prefetch;

/// Zeroed memory, in huge pages where the system has them: lookups are random, and would otherwise
/// miss the TLB as often as the cache.
pub fn allocate(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// The numbering that all tables of one shape and size share.
pub struct Index {
    pub placements: Placements,
    pub orders: Orders,
}

impl Index {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        Self { placements: Placements::new(shape, tiles), orders: Orders::new(tiles, shape.cols()) }
    }

    pub fn entries(&self) -> usize {
        self.placements.list.len() * self.orders.count()
    }

    /// The size of a finished table.
    pub fn bytes(&self, pattern: &Pattern) -> usize {
        if pattern.is_unit() { self.entries().div_ceil(8) } else { self.entries() }
    }

    #[inline(always)]
    pub fn entry(&self, set: Cells, blank: usize, order: u16) -> usize {
        self.placements.number(set, blank) * self.orders.count() + usize::from(order)
    }
}

/// Where one board stands in a table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Position {
    set: Cells,
    order: u16,
    pub excess: u16,
}

/// A member's move between two cells, as the masks that a lookup needs.
#[derive(Debug, Clone, Copy, Default)]
pub struct Shift {
    both: Cells,
    /// The other cells that come before each of the two. Their occupants give the member's slots.
    before_from: Cells,
    before_to: Cells,
    /// Where the blank ends up.
    from: u8,
    is_nearer_home: bool,
}

impl Shift {
    pub fn new(from: usize, to: usize, is_nearer_home: bool) -> Self {
        let both = 1 << from | 1 << to;
        Self {
            both,
            before_from: ((1 << from) - 1) & !both,
            before_to: ((1 << to) - 1) & !both,
            from: from as u8,
            is_nearer_home,
        }
    }
}

/// A lookup in progress. Until it is read, the position has the excess from before the move.
#[derive(Debug, Clone, Copy, Default)]
pub struct Probe {
    pub(super) position: Position,
    entry: usize,
}

pub struct Table {
    pattern: Pattern,
    index: Arc<Index>,
    is_unit: bool,
    entries_per_byte_log: u8,
    pub data: MmapMut,
}

impl Table {
    pub fn new(pattern: Pattern, index: Arc<Index>, data: MmapMut) -> Self {
        Self {
            is_unit: pattern.is_unit(),
            entries_per_byte_log: if pattern.is_unit() { 3 } else { 0 },
            pattern,
            index,
            data,
        }
    }

    /// Begins the lookup for a move.
    #[inline(always)]
    pub fn request(&self, before: Position, shift: &Shift) -> Probe {
        let (from, to) = ((before.set & shift.before_from).count_ones(), (before.set & shift.before_to).count_ones());
        let (set, order) = (before.set ^ shift.both, self.index.orders.moved(before.order, from as usize, to as usize));
        let entry = self.index.entry(set, shift.from.into(), order);
        prefetch(&self.data, entry >> self.entries_per_byte_log);
        Probe { position: Position { set, order, ..before }, entry }
    }

    /// Finishes it, and returns the change in excess.
    #[inline(always)]
    pub fn read(&self, Probe { position, entry }: &mut Probe, shift: &Shift) -> u16 {
        let change = if self.is_unit {
            let differs = (self.bit(*entry) ^ position.excess) & 1;
            std::hint::select_unpredictable(shift.is_nearer_home, differs, differs.wrapping_neg())
        } else {
            u16::from(self.data[*entry]).wrapping_sub(position.excess)
        };
        position.excess = position.excess.wrapping_add(change);
        change
    }

    /// In the lowest bit.
    #[inline(always)]
    fn bit(&self, entry: usize) -> u16 {
        u16::from(self.data[entry / 8]) >> (entry % 8)
    }

    /// The position with the members at `cells`, which must be able to reach the goal.
    pub fn locate(&self, cells: &[usize], blank: usize) -> Position {
        let set: Cells = cells.iter().map(|cell| 1 << cell).sum();
        let mut arrangement = vec![0; cells.len()];
        (0..).zip(cells).for_each(|(member, &cell)| arrangement[slot(set, cell)] = member);
        let order = orders::rank(&arrangement) as u16;
        let entry = self.index.entry(set, blank, order);
        if !self.is_unit {
            return Position { set, order, excess: self.data[entry].into() };
        }
        // Any excess of the right parity will do to begin with, if it leaves room to fall.
        let guess = Position { set, order, excess: 0x4000 + (self.bit(entry) & 1) };
        Position { set, order, excess: guess.excess - self.excess_at_goal(guess, cells.to_vec(), blank) }
    }

    /// Follows moves that lower the cost until none does, which is at the goal.
    fn excess_at_goal(&self, mut position: Position, mut cells: Vec<usize>, mut blank: usize) -> u16 {
        let (shape, grid) = (self.pattern.shape, Grid::new(self.pattern.shape));
        loop {
            let free = members(grid.region(position.set, blank));
            let mut slides = free
                .flat_map(|to| Move::ALL.into_iter().filter_map(move |step| Some((shape.neighbour(to, step)?, to))));
            let descent = slides.find_map(|(from, to)| {
                let member = cells.iter().position(|&cell| cell == from)?;
                let home = self.pattern.members[member].home;
                let nearer = shape.distance(to, home) < shape.distance(from, home);
                let shift = Shift::new(from, to, nearer);
                let mut probe = self.request(position, &shift);
                ((self.read(&mut probe, &shift) == 0) == nearer).then_some((member, to, probe.position))
            });
            let Some((member, to, next)) = descent else { return position.excess };
            (position, blank) = (next, std::mem::replace(&mut cells[member], to));
        }
    }
}
