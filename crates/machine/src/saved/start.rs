//! Where a run begins.

use std::sync::Arc;

use slope7_state::{InvalidState, State};

use super::{CONSOLE_BYTES, StateError, file};
use crate::rom::Fingerprint;
use crate::{Machine, Rom};

/// Where a run begins: a ROM at power-on, or a save state that has been checked. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Start {
    rom: Rom,
    state: Option<Arc<State>>,
}

impl Start {
    /// Opens a save state's file. One of version 1 does not carry its ROM, so `find_rom` is asked for it.
    pub fn from_state(
        file: &[u8],
        find_rom: impl FnOnce(Fingerprint) -> Option<Rom>,
    ) -> Result<Self, StateError> {
        let state = file::decode(file, find_rom)?;
        let rom = Rom::parse(&state.rom).map_err(|_| StateError::Damaged)?;
        if state.console.len() > CONSOLE_BYTES || restored(&rom, &state).is_err() {
            return Err(StateError::Damaged);
        }
        Ok(Self { rom, state: Some(state.into()) })
    }

    /// The ROM.
    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// The save state, unless the run begins at power-on.
    pub fn state(&self) -> Option<&State> {
        self.state.as_deref()
    }

    /// The run's first cycle.
    pub fn cycle(&self) -> u64 {
        self.state().map_or(0, |state| state.chips.cycle)
    }

    /// The end of what the ROM had printed before.
    pub fn console(&self) -> &[u8] {
        self.state().map_or(&[], |state| &state.console)
    }

    /// A machine that stands there.
    pub fn machine(&self) -> Machine {
        match self.state() {
            Some(state) => restored(&self.rom, state).expect("the state was checked as it was opened"),
            None => Machine::new(&self.rom),
        }
    }
}

fn restored(rom: &Rom, state: &State) -> Result<Machine, InvalidState> {
    let mut machine = Machine::new(rom);
    machine.restore(&state.chips, &state.ram, &state.video_memory)?;
    machine.restore_pictures(&state.picture, &state.partial_picture)?;
    Ok(machine)
}

/// Power-on.
impl From<&Rom> for Start {
    fn from(rom: &Rom) -> Self {
        Self { rom: rom.clone(), state: None }
    }
}

impl From<&Start> for Start {
    fn from(start: &Start) -> Self {
        start.clone()
    }
}
