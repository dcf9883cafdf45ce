//! Fills a table by Bellman-Ford relaxation, a whole row of orders at a time.
//!
//! Measured in excess, a move towards a tile's home is free and a move away costs the tile's weight.
//! Passes go up and down the levels in turn, each pulling from the level it has just finished, so
//! one pass settles any run of moves right and down, and the next any run left and up. A few dozen
//! passes of plain array arithmetic settle everything, for any weights and with no queue.

use std::io;

use memmap2::MmapMut;
use rayon::prelude::*;

use super::orders;
use super::pattern::Pattern;
use super::placements::{members, slot};
use super::table::{Index, allocate};
use crate::puzzle::Move;
use crate::support::cpu::with_best_instructions;

/// Sums saturate here. An entry left at this value is unreachable or too low, and so admissible.
const FAR: u8 = u8::MAX;

/// The finished table's data. `on_pass` hears the number of each pass as it begins.
pub fn build(pattern: &Pattern, index: &Index, on_pass: impl Fn(u16)) -> io::Result<MmapMut> {
    let mut excess = allocate(index.entries())?;
    excess.par_chunks_mut(1 << 21).for_each(|chunk| chunk.fill(FAR));
    let goal = index.placements.number(pattern.homes(), pattern.blank);
    excess[index.entry(goal, 0)] = 0;
    // The last pass that changed each placement's row.
    let mut changed = vec![0; index.placements.list.len()];
    changed[goal] = 2;

    let builder = Builder { pattern, index, charges: charges(pattern) };
    for pass in 2.. {
        on_pass(pass - 1);
        builder.pass(pass, &mut excess, &mut changed);
        if !changed.contains(&pass) {
            break;
        }
    }
    if pattern.is_unit() { lowest_bits(&excess) } else { Ok(excess) }
}

struct Builder<'a> {
    pattern: &'a Pattern,
    index: &'a Index,
    /// By direction, then the row or column that the tile leaves, then its slot, then the order.
    charges: [Vec<Vec<Vec<u8>>>; 4],
}

/// The finished level next to the one being relaxed.
struct Source<'a> {
    first: usize,
    rows: &'a [u8],
    changed: &'a [u16],
}

impl Builder<'_> {
    fn pass(&self, pass: u16, excess: &mut [u8], changed: &mut [u16]) {
        let (width, rising) = (self.index.orders.count(), pass.is_multiple_of(2));
        let mut pairs: Vec<&[usize]> = self.index.placements.level_starts.windows(3).collect();
        if !rising {
            pairs.reverse();
        }
        for bounds in pairs {
            let (low, middle, high) = (bounds[0], bounds[1], bounds[2]);
            let (low_rows, high_rows) = excess[low * width..high * width].split_at_mut((middle - low) * width);
            let (low_changed, high_changed) = changed[low..high].split_at_mut(middle - low);
            let (first, rows, changed, source, steps) = match rising {
                true => (
                    middle,
                    high_rows,
                    high_changed,
                    Source { first: low, rows: low_rows, changed: low_changed },
                    [Move::Left, Move::Up],
                ),
                false => (
                    low,
                    low_rows,
                    low_changed,
                    Source { first: middle, rows: high_rows, changed: high_changed },
                    [Move::Right, Move::Down],
                ),
            };
            let work = rows.par_chunks_mut(width).zip(changed).enumerate().with_min_len((1 << 16) / width + 1);
            work.for_each_init(
                || vec![0; width],
                |scratch, (offset, (row, changed))| {
                    if with_best_instructions(
                        #[inline(always)]
                        || self.relax(first + offset, row, steps, &source, pass, scratch),
                    ) {
                        *changed = pass;
                    }
                },
            );
        }
    }

    /// Lowers a placement's row through every move of a tile in one of `steps`. Says if any entry fell.
    #[inline(always)]
    fn relax(
        &self,
        placement: usize,
        row: &mut [u8],
        steps: [Move; 2],
        source: &Source,
        pass: u16,
        scratch: &mut [u8],
    ) -> bool {
        let (Index { placements, orders }, shape) = (self.index, self.pattern.shape);
        let (set, region) = placements.list[placement];
        let mut fell = false;
        for (from_slot, from) in members(set).enumerate() {
            for step in steps {
                let Some(to) = shape.neighbour(from, step).filter(|to| region & 1 << to != 0) else { continue };
                let next_set = set ^ (1 << from) ^ (1 << to);
                let next = placements.number(next_set, from) - source.first;
                // Anything older was pulled two passes ago.
                if source.changed[next] + 1 < pass {
                    continue;
                }
                let (mut next_row, to_slot) = (&source.rows[next * row.len()..][..row.len()], slot(next_set, to));
                if to_slot != from_slot {
                    gather(scratch, next_row, orders.all_moved(from_slot, to_slot), orders.run(from_slot, to_slot));
                    next_row = scratch;
                }
                fell |= lower(row, next_row, &self.charges[step as usize][line(self.pattern, from, step)][from_slot]);
            }
        }
        fell
    }
}

/// The column of a cell if `step` is sideways, and its row otherwise.
fn line(pattern: &Pattern, cell: usize, step: Move) -> usize {
    let (row, col) = pattern.shape.row_and_col(cell);
    if matches!(step, Move::Left | Move::Right) { col } else { row }
}

fn charges(pattern: &Pattern) -> [Vec<Vec<Vec<u8>>>; 4] {
    let tiles = pattern.members.len();
    let arrangements: Vec<_> = (0..orders::factorial(tiles)).map(|order| orders::unrank(order, tiles)).collect();
    Move::ALL.map(|step| {
        let from_line = |from: usize| {
            let is_away = |home| if matches!(step, Move::Left | Move::Up) { home >= from } else { home <= from };
            let charge: Vec<u8> = pattern
                .members
                .iter()
                .map(|member| member.weight * u8::from(is_away(line(pattern, member.home, step))))
                .collect();
            (0..tiles)
                .map(|slot| arrangements.iter().map(|members| charge[usize::from(members[slot])]).collect())
                .collect()
        };
        (0..=line(pattern, pattern.shape.cells() - 1, step)).map(from_line).collect()
    })
}

/// `row = min(row, next + charges)`; says if anything fell.
#[inline(always)]
fn lower(row: &mut [u8], next: &[u8], charges: &[u8]) -> bool {
    let mut differences = 0;
    for ((entry, &next), &charge) in row.iter_mut().zip(next).zip(charges) {
        let lowered = (*entry).min(next.saturating_add(charge));
        differences |= lowered ^ *entry;
        *entry = lowered;
    }
    differences != 0
}

/// `target[order] = row[moved[order]]`, where `moved` consists of runs of `run` consecutive orders.
#[inline(always)]
fn gather(target: &mut [u8], row: &[u8], moved: &[u16], run: usize) {
    #[inline(always)]
    fn in_runs<const RUN: usize>(target: &mut [u8], row: &[u8], moved: &[u16]) {
        for (piece, starts) in target.as_chunks_mut::<RUN>().0.iter_mut().zip(moved.as_chunks::<RUN>().0) {
            piece.copy_from_slice(&row[usize::from(starts[0])..][..RUN]);
        }
    }
    match run {
        1 => in_runs::<1>(target, row, moved),
        2 => in_runs::<2>(target, row, moved),
        6 => in_runs::<6>(target, row, moved),
        24 => in_runs::<24>(target, row, moved),
        _ => in_runs::<120>(target, row, moved),
    }
}

fn lowest_bits(excess: &[u8]) -> io::Result<MmapMut> {
    const CHUNK: usize = 1 << 16;
    let mut bits = allocate(excess.len().div_ceil(8))?;
    bits.par_chunks_mut(CHUNK).zip(excess.par_chunks(8 * CHUNK)).for_each(|(bits, excess)| {
        // The product gathers the lowest bit of each of eight bytes into the top byte.
        let pack = |eight: [u8; 8]| {
            ((u64::from_le_bytes(eight) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        let (whole, rest) = excess.as_chunks::<8>();
        let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        bits.iter_mut().zip(whole.iter().chain([&last])).for_each(|(byte, &eight)| *byte = pack(eight));
    });
    Ok(bits)
}
