//! `target extended-remote`, in which GDB can end the program and start it again.

use std::convert::Infallible;

use gdbstub::common::Pid;
use gdbstub::target::TargetResult;
use gdbstub::target::ext::extended_mode::{
    Args, AttachKind, CurrentActivePid, CurrentActivePidOps, ExtendedMode, ShouldTerminate,
};

use crate::target::Debuggee;

/// The machine is the only process.
const PID: Pid = Pid::MIN;

impl ExtendedMode for Debuggee {
    fn on_start(&mut self) -> Result<(), Infallible> {
        self.is_extended = true;
        Ok(())
    }

    fn run(&mut self, _: Option<&[u8]>, _: Args<'_, '_>) -> TargetResult<Pid, Self> {
        self.reset();
        Ok(PID)
    }

    fn restart(&mut self) -> Result<(), Infallible> {
        self.reset();
        Ok(())
    }

    fn attach(&mut self, _: Pid) -> TargetResult<(), Self> {
        Ok(())
    }

    fn query_if_attached(&mut self, _: Pid) -> TargetResult<AttachKind, Self> {
        Ok(AttachKind::Attach)
    }

    fn kill(&mut self, _: Option<Pid>) -> TargetResult<ShouldTerminate, Self> {
        self.has_ended = true;
        // gdbstub leaves its `OK` unsent when it terminates, so the server ends the connection itself.
        Ok(ShouldTerminate::No)
    }

    fn support_current_active_pid(&mut self) -> Option<CurrentActivePidOps<'_, Self>> {
        Some(self)
    }
}

impl CurrentActivePid for Debuggee {
    fn current_active_pid(&mut self) -> Result<Pid, Infallible> {
        Ok(PID)
    }
}
