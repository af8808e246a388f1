//! The `lands` command.

fn main() -> std::process::ExitCode {
    driftlands_pipeline::lands_main()
}
