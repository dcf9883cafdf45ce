//! Any text gives a board that reads back the same, or an error that is safe to print. As a file, it gives records.

#![no_main]

use std::ops::ControlFlow;
use std::sync::LazyLock;

use tempfile::NamedTempFile;
use tilesolve::{Board, Effort, Format, Options, Project, Selection};

static FILE: LazyLock<(NamedTempFile, Project)> = LazyLock::new(|| {
    let (empty_config, mut options) = (NamedTempFile::new().unwrap(), Options::default());
    options.config = Some(empty_config.path().to_owned());
    options.jobs = Some(std::num::NonZeroUsize::MIN);
    (NamedTempFile::new().unwrap(), Project::open(options).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match String::from_utf8_lossy(bytes).parse::<Board>() {
        Ok(board) => assert_eq!(board.to_string().parse(), Ok(board)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    let ((file, project), mut selection, mut records) = (&*FILE, Selection::default(), 0);
    std::fs::write(file, bytes).unwrap();
    selection.puzzles = vec![file.path().to_owned()];
    project.print(&selection, Effort::Read, Format::Json, |text| {
        records += text.lines().count();
        ControlFlow::Continue(())
    });
    assert!(records > 0);
});
