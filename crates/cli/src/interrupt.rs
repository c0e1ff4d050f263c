//! Ctrl-C and a closed terminal end the process without losing a recording or leaving a half-written file.

use std::io;
use std::sync::OnceLock;

static SAVE_WORK: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has an interrupt call `save_work` before it ends the process.
#[cfg(feature = "window")]
pub fn before_ending(save_work: impl Fn() + Send + Sync + 'static) {
    SAVE_WORK.get_or_init(|| Box::new(save_work));
}

fn clean_up() {
    SAVE_WORK.get().inspect(|save_work| save_work());
    slope7_files::discard_unfinished();
}

/// Takes over the signals that end a process.
#[cfg(unix)]
pub fn clean_up_on_interrupt() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // Under `nohup`, a hang-up must stay ignored.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up))?;
    std::thread::spawn(move || {
        // With its signal caught, a write past the file size limit fails like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            clean_up();
            // Dying of the signal itself lets a shell stop the script that called us.
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "only `sigaction` tells how a signal is handled")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Takes over Ctrl-C and the closing of the console.
#[cfg(not(unix))]
pub fn clean_up_on_interrupt() -> io::Result<()> {
    const INTERRUPTED: i32 = 130;
    ctrlc::set_handler(|| {
        clean_up();
        std::process::exit(INTERRUPTED);
    })
    .map_err(io::Error::other)
}
