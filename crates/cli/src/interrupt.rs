//! Ctrl-C and its kin end the process without leaving a half-written file.

use std::io;

use slope7_files::discard_unfinished;

/// Takes over the signals that end a process.
#[cfg(unix)]
pub fn clean_up_on_interrupt() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use std::io::IsTerminal;

    // `nohup` has taken the terminal away, and its wish to ignore a hang-up stands.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up))?;
    std::thread::spawn(move || {
        // With its signal caught, a write past the file size limit fails like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            discard_unfinished();
            // Dying of the signal itself lets a shell stop the script that called us.
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// Takes over Ctrl-C.
#[cfg(not(unix))]
pub fn clean_up_on_interrupt() -> io::Result<()> {
    const INTERRUPTED: i32 = 130;
    ctrlc::set_handler(|| {
        discard_unfinished();
        std::process::exit(INTERRUPTED);
    })
    .map_err(io::Error::other)
}
