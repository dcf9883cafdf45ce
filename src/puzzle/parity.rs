//! Which boards can reach each other.

use super::Board;

impl Board {
    /// A move swaps two cells and takes the blank one step, so it flips both the parity of the
    /// permutation and that of the blank's row plus column. Their sum never changes, and all boards
    /// with the same sum reach each other (Johnson and Story, 1879).
    pub(crate) fn parity(&self) -> bool {
        let mut tiles = self.tiles().to_vec();
        let mut swaps = 0;
        for cell in 0..tiles.len() {
            while usize::from(tiles[cell]) != cell {
                let home = tiles[cell].into();
                tiles.swap(cell, home);
                swaps += 1;
            }
        }
        (swaps + self.shape().distance(0, self.blank())) % 2 == 1
    }

    pub(crate) fn can_reach(&self, other: &Board) -> bool {
        self.shape() == other.shape() && self.parity() == other.parity()
    }
}
