//! The `tilesolve` program.

fn main() -> std::process::ExitCode {
    tilesolve::run_command_line()
}
