//! Any text gives a board that reads back the same, or an error that is safe to print.

#![no_main]

use tilesolve::Board;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match String::from_utf8_lossy(bytes).parse::<Board>() {
        Ok(board) => assert_eq!(board.to_string().parse(), Ok(board)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
