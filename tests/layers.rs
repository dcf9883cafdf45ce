//! Each folder of `src` uses only those that `lib.rs` declares in later paragraphs.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

#[test]
fn folders_depend_downward_only() {
    let paragraphs = include_str!("../src/lib.rs").split("\n\n");
    let folders_in = |text: &'static str| text.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let folders: Vec<(usize, &str)> =
        paragraphs.enumerate().flat_map(|(layer, text)| folders_in(text).map(move |name| (layer, name))).collect();
    assert!(folders.len() > 10);
    for &(layer, folder) in &folders {
        let files = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)).into_iter().flatten();
        for file in files.filter(|file| file.path().extension().is_some_and(|extension| extension == "rs")) {
            let text = fs::read_to_string(file.path()).unwrap();
            assert!(!text.contains("crate::{"), "{} hides what it uses in braces", file.path().display());
            for (_, other) in folders.iter().filter(|&&(other_layer, other)| other_layer <= layer && other != folder) {
                assert!(!text.contains(&format!("crate::{other}")), "{} uses {other}", file.path().display());
            }
        }
    }
}
