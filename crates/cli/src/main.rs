//! The `slope7` program. Its code is a library, so that the Python package can run it too.

fn main() -> std::process::ExitCode {
    // Windows's shells leave wildcards such as `*.elf` to the program.
    slope7::main(&Vec::from_iter(wild::args_os()))
}
