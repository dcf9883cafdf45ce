//! The boards around a board.

use std::collections::HashSet;

use super::{Board, Move};

impl Board {
    /// The board after a move, unless the move leaves it.
    pub(crate) fn after(&self, step: Move) -> Option<Self> {
        self.shape().neighbour(self.blank(), step).map(|cell| self.with_blank_at(cell))
    }

    /// The board with the blank and the tile in `cell` swapped.
    pub(crate) fn with_blank_at(&self, cell: usize) -> Self {
        let mut tiles = self.tiles().to_vec();
        tiles.swap(self.blank(), cell);
        Self::rearranged(self.shape(), &tiles)
    }

    /// The boards that are 0, 1, 2 and so on moves away. A level is worked out only when it is asked for.
    pub(crate) fn levels(&self) -> impl Iterator<Item = Vec<Self>> {
        let (mut seen, mut level) = (HashSet::from([self.clone()]), vec![self.clone()]);
        let later = std::iter::from_fn(move || {
            let next = level.iter().flat_map(|board| Move::ALL.into_iter().filter_map(|step| board.after(step)));
            level = next.filter(|board| seen.insert(board.clone())).collect();
            (!level.is_empty()).then(|| level.clone())
        });
        [vec![self.clone()]].into_iter().chain(later)
    }

    /// The end of a random walk that never steps straight back. Only 32-bit draws are made, so that platforms agree.
    pub(crate) fn wandered(&self, moves: usize, random: &mut fastrand::Rng) -> Self {
        let (mut tiles, mut blank, mut previous) = (self.tiles().to_vec(), self.blank(), None);
        for _ in 0..moves {
            let onward: Vec<usize> = Move::ALL
                .into_iter()
                .filter_map(|step| self.shape().neighbour(blank, step))
                .filter(|&cell| Some(cell) != previous)
                .collect();
            let next = onward[random.u32(..onward.len() as u32) as usize];
            tiles.swap(blank, next);
            (previous, blank) = (Some(blank), next);
        }
        Self::rearranged(self.shape(), &tiles)
    }
}
