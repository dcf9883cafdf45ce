//! One pattern's table, and how to read it.
//!
//! A move changes the cost by at most the tile's weight. So a move towards the tile's home raises the
//! excess by 0 up to the weight, and a move away lowers it by as much. Given the excess before the
//! move, its lowest bits are enough: a unit table keeps one (after Clausecker and Reinefeld), and a
//! weighted table a byte.

use std::io;
use std::sync::Arc;

use memmap2::MmapMut;

use super::orders::{self, Orders};
use super::pattern::{Member, Pattern};
use super::placements::{Cells, Grid, Placements, Regions, members, slot};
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
    pub fn entry(&self, placement: usize, order: u16) -> usize {
        placement * self.orders.count() + usize::from(order)
    }
}

/// Where one board stands in a table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Position {
    set: Cells,
    order: u16,
    pub excess: u16,
}

/// A member's move between two cells.
#[derive(Debug, Clone, Copy, Default)]
pub struct Shift {
    /// Where the blank ends up.
    pub from: u8,
    to: u8,
    /// The most that the excess can fall.
    pub most_fall: u8,
}

impl Shift {
    pub fn new(shape: Shape, member: Member, from: usize, to: usize) -> Self {
        let is_away = shape.distance(to, member.home) > shape.distance(from, member.home);
        Self { from: from as u8, to: to as u8, most_fall: if is_away { member.weight } else { 0 } }
    }
}

/// The first step of a lookup: a position whose placement is on its way from memory.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    /// With the least excess that the move can give.
    position: Position,
    regions: &'a Regions,
}

/// The second step: an entry on its way from memory.
#[derive(Debug, Clone, Copy)]
pub struct Probe<'a> {
    byte: &'a u8,
    bit: u8,
    mask: u8,
}

impl Default for Request<'_> {
    fn default() -> Self {
        Self { position: Position::default(), regions: &Regions::NONE }
    }
}

impl Default for Probe<'_> {
    fn default() -> Self {
        Self { byte: &0, bit: 0, mask: 0 }
    }
}

impl Request<'_> {
    /// The last step: how far the excess is above the least that the move can give.
    #[inline(always)]
    pub fn rise(&self, probe: Probe) -> u16 {
        ((probe.byte >> (probe.bit % 8)).wrapping_sub(self.position.excess as u8) & probe.mask).into()
    }

    #[inline(always)]
    pub fn position(&self, rise: u16) -> Position {
        Position { excess: self.position.excess.wrapping_add(rise), ..self.position }
    }
}

pub struct Table {
    pattern: Pattern,
    index: Arc<Index>,
    entries_per_byte_log: u8,
    /// An entry's bits, and the bits of its number that give its place in a byte.
    entry_mask: u8,
    place_mask: u8,
    pub data: MmapMut,
}

impl Table {
    pub fn new(pattern: Pattern, index: Arc<Index>, data: MmapMut) -> Self {
        let (entries_per_byte_log, entry_mask, place_mask) =
            if pattern.is_unit() { (3, 1, 7) } else { (0, u8::MAX, 0) };
        Self { pattern, index, entries_per_byte_log, entry_mask, place_mask, data }
    }

    #[inline(always)]
    pub fn request(&self, before: Position, shift: Shift) -> Request<'_> {
        let (from, to) = (usize::from(shift.from % 32), usize::from(shift.to % 32));
        let set = before.set ^ 1 << from ^ 1 << to;
        let order = self.index.orders.moved(before.order, slot(before.set, from), slot(set, to));
        let regions = self.index.placements.regions(set);
        prefetch(regions);
        Request {
            position: Position { set, order, excess: before.excess.wrapping_sub(shift.most_fall.into()) },
            regions,
        }
    }

    #[inline(always)]
    pub fn probe(&self, request: &Request, blank: usize) -> Probe<'_> {
        let entry = self.index.entry(request.regions.placement(blank), request.position.order);
        let byte = &self.data[entry >> self.entries_per_byte_log];
        prefetch(byte);
        Probe { byte, bit: entry as u8 & self.place_mask, mask: self.entry_mask }
    }

    /// The position with the members at `cells`, which must be able to reach the goal.
    pub fn locate(&self, cells: &[usize], blank: usize) -> Position {
        let set: Cells = cells.iter().map(|cell| 1 << cell).sum();
        let mut arrangement = vec![0; cells.len()];
        (0..).zip(cells).for_each(|(member, &cell)| arrangement[slot(set, cell)] = member);
        let position = Position { set, order: orders::rank(&arrangement) as u16, excess: 0 };
        let request = Request { position, regions: self.index.placements.regions(set) };
        let mut position = request.position(request.rise(self.probe(&request, blank)));
        if self.pattern.is_unit() {
            // Only the lowest bit is known, so the excess is off by as much as it is at the goal.
            position.excess = position.excess.wrapping_sub(self.excess_at_goal(position, cells.to_vec(), blank));
        }
        position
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
                let request = self.request(position, Shift::new(shape, self.pattern.members[member], from, to));
                (request.rise(self.probe(&request, from)) == 0).then_some((member, to, request.position(0)))
            });
            let Some((member, to, next)) = descent else { return position.excess };
            (position, blank) = (next, std::mem::replace(&mut cells[member], to));
        }
    }
}
