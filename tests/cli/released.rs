//! Holds this version to what 0.1.0 stored and printed. `tests/released/record` made the files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use crate::sandbox::*;

/// Fields whose values `docs/compatibility.md` leaves free. They must still be there.
const FREE: [&str; 5] = ["message", "output", "seconds", "median_seconds", "lower_bound"];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

fn files(folder: &str) -> Vec<(String, String)> {
    let entries = WalkDir::new(stored(folder)).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(stored(folder)).unwrap().to_str().unwrap().replace('\\', "/");
    entries.map(|entry| (name(entry.path()), fs::read_to_string(entry.path()).unwrap())).collect()
}

/// Whether `new` has everything that `old` has. It may have more fields.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old
            .iter()
            .all(|(field, old)| new.get(field).is_some_and(|new| FREE.contains(&field.as_str()) || keeps(old, new))),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

/// A file as data, by the ending of its name.
fn data(name: &str, text: &str) -> Value {
    if name.ends_with("json") {
        text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
    } else if name.ends_with("csv") {
        serde_json::to_value(csv_records(text)).unwrap()
    } else if name.ends_with("xml") {
        serde_json::to_value(junit_cases(text)).unwrap()
    } else {
        text.into()
    }
}

#[track_caller]
fn assert_keeps(name: &str, old: &str, new: &str) {
    assert!(keeps(&data(name, old), &data(name, new)), "{name} was\n{old}\nbut is now\n{new}");
}

#[test]
fn every_command_keeps_its_exit_code_records_and_files() {
    let (sandbox, project, recorded) = (Sandbox::new(&[]), files("project"), files("recorded/files"));
    // The released files lie where they are about to be written again, so they must pass for ours.
    let reports = recorded.iter().filter(|(name, _)| !name.starts_with("made/"));
    project.iter().chain(reports).for_each(|(name, text)| sandbox.write(name, text));

    let (commands, codes) = (text("commands.txt"), text("recorded/exit-codes"));
    let codes: BTreeMap<&str, &str> = codes.lines().filter_map(|line| line.split_once(' ')).collect();
    assert_eq!(commands.lines().count(), codes.len());
    for (name, line) in commands.lines().filter_map(|line| line.split_once(' ')) {
        let (args, input) =
            line.split_once(" < ").map_or((line, String::new()), |(args, file)| (args, sandbox.read(file)));
        let run = sandbox.pipe(&input, args).exits(codes[name].parse().unwrap());
        if let Ok(old) = fs::read_to_string(stored("recorded").join(name)) {
            assert_keeps(name, &old, &run.stdout);
        }
    }

    let is_prose = |name: &str| name.contains("feedback/") || name.ends_with(".html") || name.ends_with(".svg");
    for (name, old) in project.iter().chain(&recorded).filter(|(name, _)| !is_prose(name)) {
        assert_keeps(name, old, &sandbox.read(name));
    }
}

#[test]
fn a_lost_field_or_a_changed_value_is_noticed() {
    let keeps = |new: &str| keeps(&data("json", r#"{"cost":4,"message":"a"}"#), &data("json", new));
    assert!(keeps(r#"{"cost":4,"message":"b","id":1}"#));
    assert!(!keeps(r#"{"cost":5,"message":"a"}"#) && !keeps(r#"{"cost":4}"#) && !keeps(""));
}
