//! Fills one block's table by relaxation, a plane of the first two members' cells at a time.

use crate::support::cpu::with_best_instructions;

const FAR: u8 = u8::MAX;

/// All that a table depends on.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Window {
    /// Rows and columns.
    pub sides: [usize; 2],
    /// Whether the board goes on before and after each axis. A cell on such a border stands for all those beyond it, so
    /// any number of tiles may share it, and the table never overestimates.
    pub is_open: [[bool; 2]; 2],
    /// At least two.
    pub homes: Vec<u8>,
}

impl Window {
    pub fn cells(&self) -> usize {
        self.sides[0] * self.sides[1]
    }

    fn place(&self, cell: usize) -> [usize; 2] {
        [cell / self.sides[1], cell % self.sides[1]]
    }

    fn holds_one_tile(&self, cell: usize) -> bool {
        let is_border = |axis: usize, end: usize| {
            self.is_open[axis][end] && self.place(cell)[axis] == [0, self.sides[axis] - 1][end]
        };
        !(0..4).any(|side| is_border(side / 2, side % 2))
    }

    /// For each direction: how far it shifts a cell's number, and for each cell what it costs this member.
    fn moves(&self, member: usize) -> [(isize, Vec<u8>); 4] {
        let (home, cols) = (self.place(self.homes[member].into()), self.sides[1] as isize);
        [(0, -1), (0, 1), (1, -1), (1, 1)].map(|(axis, step): (usize, isize)| {
            let charge = |cell| {
                let from = self.place(cell)[axis];
                let to = from.checked_add_signed(step).filter(|&to| to < self.sides[axis]);
                to.map_or(FAR, |to| u8::from(to.abs_diff(home[axis]) > from.abs_diff(home[axis])))
            };
            (if axis == 0 { step * cols } else { step }, (0..self.cells()).map(charge).collect())
        })
    }

    pub fn build(&self) -> Vec<u8> {
        let (cells, members) = (self.cells(), self.homes.len());
        let (plane, strides) = (cells * cells, [0, 1, 2, 3].map(|member| cells.pow(member)));
        let moves: Vec<_> = (0..members).map(|member| self.moves(member)).collect();
        let within_plane = |member: usize| {
            moves[member].iter().map(move |(shift, charges)| {
                (
                    shift * strides[member] as isize,
                    (0..plane).map(|entry| charges[entry / strides[member] % cells]).collect::<Vec<u8>>(),
                )
            })
        };
        let inner: Vec<_> = (0..2).flat_map(within_plane).collect();
        let (flat, is_single) = (
            [0, 1].map(|charge| vec![charge; plane]),
            (0..cells).map(|cell| self.holds_one_tile(cell)).collect::<Vec<_>>(),
        );
        let shared: Vec<u8> = (0..plane)
            .map(|entry| FAR * u8::from(entry / cells == entry % cells && is_single[entry % cells]))
            .collect();

        // A plane of padding at each end lets a move that is illegal be read like any other.
        let planes = cells.pow(members as u32 - 2);
        let mut excess = vec![FAR; (planes + 2) * plane];
        excess
            [plane + self.homes.iter().zip(strides).map(|(&home, stride)| usize::from(home) * stride).sum::<usize>()] =
            0;
        let (mut next, mut is_stale) = (vec![FAR; plane], vec![true; planes]);
        let mut relax = |number: usize, is_stale: &mut [bool]| {
            let (first, outer) = ((number + 1) * plane, &[number % cells, number / cells][..members - 2]);
            if !std::mem::take(&mut is_stale[number]) || matches!(*outer, [a, b] if a == b && is_single[a]) {
                return;
            }
            let between_planes = (2..members).flat_map(|member| {
                let legal = moves[member].iter().filter(move |(_, charges)| charges[outer[member - 2]] != FAR);
                legal.map(move |(shift, charges)| {
                    (shift * strides[member] as isize, usize::from(charges[outer[member - 2]]))
                })
            });
            let mut sources: Vec<(isize, &[u8])> =
                between_planes.clone().map(|(shift, charge)| (shift, &flat[charge][..])).collect();
            loop {
                next.copy_from_slice(&excess[first..][..plane]);
                sources.extend(inner.iter().map(|(shift, charges)| (*shift, &charges[..])));
                for (shift, charges) in sources.drain(..) {
                    lower(&mut next, &excess[first.wrapping_add_signed(shift)..], charges);
                }
                next.iter_mut().zip(&shared).for_each(|(entry, &shared)| *entry |= shared);
                for &taken in outer.iter().filter(|&&cell| is_single[cell]) {
                    (0..cells)
                        .for_each(|other| (next[taken * cells + other], next[other * cells + taken]) = (FAR, FAR));
                }
                if next[..] == excess[first..][..plane] {
                    return;
                }
                excess[first..][..plane].copy_from_slice(&next);
                between_planes
                    .clone()
                    .for_each(|(shift, _)| is_stale[number.wrapping_add_signed(shift / plane as isize)] = true);
            }
        };
        while is_stale.contains(&true) {
            (0..planes).chain((0..planes).rev()).for_each(|number| relax(number, &mut is_stale));
        }
        // What is still far has two tiles in one cell, and is never looked up.
        excess[plane..][..planes * plane].iter().map(|&entry| if entry == FAR { 0 } else { entry }).collect()
    }
}

fn lower(entries: &mut [u8], after_move: &[u8], charges: &[u8]) {
    with_best_instructions(
        #[inline(always)]
        || {
            for ((entry, &after), &charge) in entries.iter_mut().zip(after_move).zip(charges) {
                *entry = (*entry).min(after.saturating_add(charge));
            }
        },
    );
}
