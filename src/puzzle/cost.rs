//! What a move costs.

use super::Tile;
use crate::support::names::named_enum;

named_enum! {
    /// What a move costs.
    #[non_exhaustive]
    pub enum CostModel as "cost model" {
        /// Every move costs 1.
        Unit = "unit",
        /// A move costs the number on the moved tile.
        Tile = "tile",
        /// That number, plus the tiles that are off their goal cell after the move.
        TilePlusDisplaced = "tile-plus-displaced",
    }
}

impl CostModel {
    /// The part of a move's cost that depends on the tile alone. It is at least 1.
    pub(crate) fn weight(self, tile: Tile) -> u32 {
        if self == Self::Unit { 1 } else { tile.into() }
    }

    /// The model that charges only the weights.
    pub(crate) fn weights_alone(self) -> Self {
        if self == Self::Unit { self } else { Self::Tile }
    }

    /// The cost of moving `tile`. `displaced` counts the board after the move, if the model asks.
    pub(crate) fn price(self, tile: Tile, displaced: impl FnOnce() -> u32) -> u32 {
        self.weight(tile) + if self == Self::TilePlusDisplaced { displaced() } else { 0 }
    }
}
