//! What the name of a field says about its value.

/// Words that add nothing to a name, as in `num_rows` or `goal_state`.
const FILLERS: &[&str] =
    &["the", "of", "n", "num", "number", "count", "grid", "board", "puzzle", "state", "tile", "tiles", "configuration"];
const BLANK_WORDS: &[&str] = &["blank", "empty", "hole", "gap", "space", "missing", "void"];
const GOAL_WORDS: &[&str] = &["goal", "goals", "goalstate", "target", "targets", "final", "end", "endstate", "desired"];
const START_WORDS: &[&str] =
    &["start", "starts", "starting", "startstate", "initial", "init", "from", "scrambled", "position", "cells"];
const ANSWER_WORDS: &[&str] = &["solution", "solutions", "answer", "moves", "path", "steps", "history", "stats"];
const PLACE_WORDS: &[&str] = &["index", "idx", "pos", "position", "cell", "location", "at", "coords"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FieldRole {
    Id,
    /// An id, unless the record has a better one.
    Name,
    Start,
    /// `goal` itself, whose value must be a goal.
    Goal,
    /// A name such as `end` or `goal_depth`, which gives a goal only if its value is a board.
    PossibleGoal,
    /// Moves, or else the solved board.
    Solution,
    /// A path or its figures. The boards in it are not puzzles.
    Answer,
    /// Each tile's position, which looks like a board but is its inverse.
    Positions,
    States(Property),
    Other,
}

/// Something that a field states about a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Height,
    Width,
    /// The height or the width, as `n` and `m` are.
    EitherSide,
    /// A side, the number of cells or tiles, or the height and the width.
    Size,
    /// The blank's tile or its place.
    Blank,
    BlankTile,
    BlankPlace,
    BlankRow,
    BlankColumn,
    GoalBlankPlace,
    /// Whether the tiles go row by row.
    Order,
}

/// `has_field` says whether the record has a given field. A letter such as `h` is a side only beside its partner.
pub fn role_of(name: &str, has_field: impl Fn(&str) -> bool) -> FieldRole {
    let all_words = words(name);
    let all_words: Vec<&str> = all_words.iter().map(String::as_str).collect();
    if let Some(property) = side_letter(&all_words, has_field).or_else(|| blank_property(&all_words)) {
        return FieldRole::States(property);
    }
    let telling: Vec<&str> = all_words.iter().copied().filter(|word| !FILLERS.contains(word)).collect();
    let is_numbered = name.contains(char::is_numeric);
    match telling[..] {
        [.., "id"] => FieldRole::Id,
        ["name" | "no" | "index" | "idx"] => FieldRole::Name,
        ["goal" | "goals"] | ["goal", "type" | "name" | "kind"] => FieldRole::Goal,
        ["solution"] => FieldRole::Solution,
        ["to"] => FieldRole::PossibleGoal,
        ["solved"] if all_words.len() > 1 => FieldRole::PossibleGoal,
        ["positions" | "locations"] => FieldRole::Positions,
        _ if mentions(&telling, ANSWER_WORDS) => FieldRole::Answer,
        _ if mentions(&telling, GOAL_WORDS) => FieldRole::PossibleGoal,
        _ if is_numbered => FieldRole::Other,
        ["rows" | "nrows" | "numrows" | "height"] => FieldRole::States(Property::Height),
        ["cols" | "ncols" | "numcols" | "columns" | "width"] => FieldRole::States(Property::Width),
        ["row"] if all_words.len() > 1 => FieldRole::States(Property::Height),
        ["col" | "column"] if all_words.len() > 1 => FieldRole::States(Property::Width),
        ["size", "y"] | ["y", "size"] => FieldRole::States(Property::Height),
        ["size", "x"] | ["x", "size"] | ["row", "length"] => FieldRole::States(Property::Width),
        ["size" | "side" | "shape" | "dim" | "dims" | "dimension" | "dimensions"] => FieldRole::States(Property::Size),
        ["side", "length"] => FieldRole::States(Property::Size),
        ["order" | "layout" | "major"] | ["column" | "col", "major"] => FieldRole::States(Property::Order),
        _ if telling.iter().all(|word| START_WORDS.contains(word)) => FieldRole::Start,
        _ => FieldRole::Other,
    }
}

fn side_letter(words: &[&str], has_field: impl Fn(&str) -> bool) -> Option<Property> {
    match words {
        ["h"] if has_field("w") => Some(Property::Height),
        ["w"] if has_field("h") => Some(Property::Width),
        ["r"] if has_field("c") => Some(Property::Height),
        ["c"] if has_field("r") => Some(Property::Width),
        ["n"] if has_field("m") => Some(Property::EitherSide),
        ["m"] if has_field("n") => Some(Property::EitherSide),
        ["x"] if has_field("y") => Some(Property::EitherSide),
        ["y"] if has_field("x") => Some(Property::EitherSide),
        ["n"] => Some(Property::Size),
        _ => None,
    }
}

fn blank_property(words: &[&str]) -> Option<Property> {
    if !mentions(words, BLANK_WORDS) {
        return None;
    }
    let others: Vec<&str> = words.iter().copied().filter(|word| !BLANK_WORDS.contains(word)).collect();
    match others[..] {
        [] | ["cell" | "square" | "slot"] => Some(Property::Blank),
        _ if mentions(&others, &["goal", "target"]) => Some(Property::GoalBlankPlace),
        [.., "row" | "y"] => Some(Property::BlankRow),
        [.., "col" | "column" | "x"] => Some(Property::BlankColumn),
        [.., last] if PLACE_WORDS.contains(&last) => Some(Property::BlankPlace),
        [.., "tile" | "value" | "val" | "symbol" | "char" | "marker" | "label" | "number" | "id" | "is" | "as"] => {
            Some(Property::BlankTile)
        }
        _ => None,
    }
}

fn mentions(words: &[&str], vocabulary: &[&str]) -> bool {
    words.iter().any(|word| vocabulary.contains(word))
}

/// The words of `goal_state` or `goalState`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len());
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(c);
        previous = c;
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
