//! The `slope7` program. Its code is a library, so that the Python package can run it too.

fn main() -> std::process::ExitCode {
    slope7::main(&Vec::from_iter(std::env::args_os()))
}
