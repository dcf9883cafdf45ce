//! Divides the tiles into groups, for any shape, goal and weights.
//!
//! A table sees only the conflicts within its group. Tiles conflict most when their homes are close,
//! and a conflict costs what the lighter tile weighs. A seeded local search keeps such pairs together.

use super::pattern::{Member, symmetries};
use crate::puzzle::Shape;

/// The group of each tile, in the order of the tiles given.
pub type Partition = Vec<usize>;

const RESTARTS: usize = 60;

/// Two partitions into groups of `size` and one remainder, which see different conflicts.
pub fn two_partitions(shape: Shape, tiles: &[Member], blank: usize, size: usize) -> [Partition; 2] {
    let mut bonds: Vec<Vec<i32>> =
        tiles.iter().map(|a| tiles.iter().map(|b| bond(shape, a, b, blank)).collect()).collect();
    let first = best_partition(&bonds, size);
    if let Some(mirrored) = mirror_image(shape, tiles, blank, &first) {
        return [first, mirrored];
    }
    for (a, row) in bonds.iter_mut().enumerate() {
        row.iter_mut().enumerate().filter(|&(b, _)| first[a] == first[b]).for_each(|(_, bond)| *bond /= 2);
    }
    let second = best_partition(&bonds, size);
    [first, second]
}

/// What two tiles gain from sharing a group.
fn bond(shape: Shape, a: &Member, b: &Member, blank: usize) -> i32 {
    let ((row_a, col_a), (row_b, col_b)) = (shape.row_and_col(a.home), shape.row_and_col(b.home));
    let (down, across) = (row_a.abs_diff(row_b), col_a.abs_diff(col_b));
    let closeness = match (down.min(across), down.max(across)) {
        (0, 0) => return 0,
        (0, 1) => 100,
        (1, 1) => 40,
        (0, 2) => 40,
        (0, _) => 30,
        (1, 2) => 10,
        _ => 0,
    };
    // The last move is made by a neighbour of the blank, which a table knows if it has them all.
    let both_touch_blank = shape.distance(a.home, blank) == 1 && shape.distance(b.home, blank) == 1;
    (closeness + if both_touch_blank { 200 } else { 0 }) * i32::from(a.weight.min(b.weight))
}

fn best_partition(bonds: &[Vec<i32>], size: usize) -> Partition {
    let mut random = fastrand::Rng::with_seed(0);
    let attempt = |_| {
        let mut groups: Partition = (0..bonds.len()).map(|tile| tile / size).collect();
        (1..groups.len()).for_each(|tile| groups.swap(tile, random.u32(..=tile as u32) as usize));
        (improve(bonds, &mut groups), groups)
    };
    (0..RESTARTS).map(attempt).max().map(|(_, groups)| groups).unwrap_or_default()
}

/// Swaps tiles between groups while that helps, and returns the total of the bonds kept.
fn improve(bonds: &[Vec<i32>], groups: &mut Partition) -> i32 {
    let pull = |groups: &Partition, tile: usize, group: usize| -> i32 {
        bonds[tile].iter().zip(groups).map(|(&bond, &other)| if other == group { bond } else { 0 }).sum()
    };
    let mut is_improving = true;
    while std::mem::take(&mut is_improving) {
        for (a, b) in (0..bonds.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let gain =
                |tile, other: usize| pull(groups, tile, groups[other]) - pull(groups, tile, groups[tile]) - bonds[a][b];
            if groups[a] != groups[b] && gain(a, b) + gain(b, a) > 0 {
                groups.swap(a, b);
                is_improving = true;
            }
        }
    }
    (0..bonds.len()).map(|tile| pull(groups, tile, groups[tile])).sum()
}

/// The most different image of a partition under a symmetry of the goal. It needs no new tables.
fn mirror_image(shape: Shape, tiles: &[Member], blank: usize, groups: &Partition) -> Option<Partition> {
    let image = |map: [u8; super::MAX_CELLS]| -> Option<Partition> {
        let twin = |tile: &Member| {
            tiles.iter().position(|other| other.home == usize::from(map[tile.home]) && other.weight == tile.weight)
        };
        tiles.iter().map(|tile| twin(tile).map(|twin| groups[twin])).collect()
    };
    let parted = |image: &Partition| {
        let pairs = (0..tiles.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.filter(|&(a, b)| groups[a] == groups[b] && image[a] != image[b]).count()
    };
    let fitting = symmetries(shape).filter(|&(image, map)| image == shape && usize::from(map[blank]) == blank);
    fitting.filter_map(|(_, map)| image(map)).max_by_key(parted).filter(|image| parted(image) > 0)
}
