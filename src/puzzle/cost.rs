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
        /// A move costs the number on the moved tile, plus the number of tiles off their goal cell after the move.
        TilePlusDisplaced = "tile-plus-displaced",
    }
}

/// Searches and estimates use these methods and never match on the model, so that a model is defined in one place.
impl CostModel {
    /// The part of a move's cost that depends on the tile alone. It is at least 1.
    #[inline]
    pub(crate) fn weight(self, tile: Tile) -> u32 {
        match self {
            Self::Unit => 1,
            Self::Tile | Self::TilePlusDisplaced => tile.into(),
        }
    }

    /// The model that charges only the weights.
    pub(crate) fn weights_alone(self) -> Self {
        match self {
            Self::Unit => Self::Unit,
            Self::Tile | Self::TilePlusDisplaced => Self::Tile,
        }
    }

    /// Whether a path's cost is its length.
    pub(crate) fn counts_moves(self) -> bool {
        match self {
            Self::Unit => true,
            Self::Tile | Self::TilePlusDisplaced => false,
        }
    }

    /// Whether a move also costs one for each tile that is off its goal cell afterwards.
    #[inline]
    pub(crate) fn charges_for_displaced(self) -> bool {
        match self {
            Self::Unit | Self::Tile => false,
            Self::TilePlusDisplaced => true,
        }
    }

    /// The cost of moving `tile`. `displaced` counts the displaced tiles after the move, and is called only if needed.
    #[inline]
    pub(crate) fn price(self, tile: Tile, displaced: impl FnOnce() -> u32) -> u32 {
        self.weight(tile) + if self.charges_for_displaced() { displaced() } else { 0 }
    }
}
