//! What a program does when it is built for the host, as by a plain `cargo run`.

extern crate std;

/// Opens the project in `folder` in the viewer, with this process's arguments, and gives the exit code.
pub fn run_in_viewer(folder: &str) -> i32 {
    let mut viewer = std::process::Command::new("slope7");
    match viewer.args(["run", folder]).args(std::env::args_os().skip(1)).status() {
        Ok(status) => status.code().unwrap_or(1),
        Err(cause) => {
            std::eprintln!("error: cannot run slope7: {cause}; put it on the PATH");
            2
        }
    }
}
