//! A session as GDB's target.

use std::convert::Infallible;

use gdbstub::common::Signal;
use gdbstub::stub::SingleThreadStopReason as StopReason;
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::reverse_exec::{
    ReplayLogPosition, ReverseCont, ReverseContOps, ReverseStep, ReverseStepOps,
};
use gdbstub::target::ext::base::single_register_access::{SingleRegisterAccess, SingleRegisterAccessOps};
use gdbstub::target::ext::base::singlethread::{
    SingleThreadBase, SingleThreadResume, SingleThreadResumeOps, SingleThreadSingleStep,
    SingleThreadSingleStepOps,
};
use gdbstub::target::ext::breakpoints::{
    Breakpoints, BreakpointsOps, HwBreakpoint, HwBreakpointOps, HwWatchpoint, HwWatchpointOps, SwBreakpoint,
    SwBreakpointOps, WatchKind,
};
use gdbstub::target::ext::monitor_cmd::MonitorCmdOps;
use gdbstub::target::{Target, TargetError, TargetResult};
use slope7_machine::cpu::Cause;
use slope7_machine::{FaultCause, Stop};

use super::arch::{CoreRegisters, Register, Rv32};
use crate::breakpoint::{Rule, Trigger};
use crate::{Breakpoint, Direction, Edit, Halt, Motion, Session, Step, What};

/// How to tell GDB of `halt`.
pub(super) fn stop_reason(session: &mut Session, halt: &Halt) -> StopReason<u32> {
    let hit = match halt {
        Halt::Stepped | Halt::Ebreak => return StopReason::Signal(Signal::SIGTRAP),
        Halt::StartOfHistory => return StopReason::ReplayLog { tid: None, pos: ReplayLogPosition::Begin },
        Halt::Stopped(Stop::Exit(code)) => return StopReason::Exited(*code),
        Halt::Stopped(Stop::Fault(fault)) => return StopReason::Signal(signal(fault.cause)),
        Halt::Breakpoint(hit) => hit,
    };
    let own = session.remote.breakpoints.iter().find(|breakpoint| breakpoint.text() == hit.text);
    let (
        Some(Rule { trigger: Trigger::Access { addresses, reads, writes, .. }, .. }),
        Some(What::Access { access, .. }),
    ) = (own.and_then(Breakpoint::rule), hit.event.map(|event| event.what))
    else {
        return StopReason::Signal(Signal::SIGTRAP);
    };
    let kind = match (reads, writes) {
        (true, true) => WatchKind::ReadWrite,
        (true, false) => WatchKind::Read,
        (false, _) => WatchKind::Write,
    };
    let addr = access.address.max(*addresses.start());
    // On RISC-V, GDB expects to be stopped short of the access, whichever way it goes, and steps over it.
    if session.remote.is_reversing {
        session.seek(hit.cycle + 1);
    }
    StopReason::Watch { tid: (), kind, addr }
}

fn signal(cause: FaultCause) -> Signal {
    let FaultCause::Unhandled(trap) = cause else { return Signal::SIGBUS };
    match trap.cause {
        Cause::IllegalInstruction => Signal::SIGILL,
        Cause::MisalignedJump | Cause::MisalignedLoad | Cause::MisalignedStore => Signal::SIGBUS,
        Cause::FetchFault | Cause::LoadFault | Cause::StoreFault => Signal::SIGSEGV,
        Cause::Breakpoint | Cause::EnvironmentCall | Cause::Interrupt => Signal::SIGABRT,
    }
}

fn code_text(address: u32) -> String {
    format!("{address:#x}")
}

fn watch_text(address: u32, bytes: u32, kind: WatchKind) -> String {
    let verb = match kind {
        WatchKind::Write => "write",
        WatchKind::Read => "read",
        WatchKind::ReadWrite => "access",
    };
    format!("{verb} {address:#x}..{:#x}", address.saturating_add(bytes))
}

impl Session {
    fn set_off(&mut self, motion: Motion, direction: Direction) -> Result<(), Infallible> {
        self.remote.is_reversing = direction == Direction::Backward;
        self.start(motion, direction);
        Ok(())
    }

    fn add_remote(&mut self, text: &str) -> TargetResult<bool, Self> {
        let breakpoint = Breakpoint::new(text, &self.program);
        let is_valid = breakpoint.error().is_none();
        self.remote.breakpoints.extend(is_valid.then_some(breakpoint));
        Ok(is_valid)
    }

    fn remove_remote(&mut self, text: &str) -> TargetResult<bool, Self> {
        let found = self.remote.breakpoints.iter().position(|breakpoint| breakpoint.text() == text);
        Ok(found.map(|index| self.remote.breakpoints.remove(index)).is_some())
    }

    fn remote_register(&self, register: Register) -> Option<u32> {
        match register {
            Register::X(number) => Some(self.machine().cpu().registers()[number]),
            Register::Pc => Some(self.machine().cpu().pc()),
            Register::Csr(number) => self.machine().csr(number),
        }
    }

    /// Writing what a register already holds is no edit, so the history keeps its future.
    fn set_remote_register(&mut self, register: Register, value: u32) -> TargetResult<(), Self> {
        if self.remote_register(register).ok_or(())? != value {
            self.edit(match register {
                Register::X(number) => Edit::Register { number, value },
                Register::Pc => Edit::Pc(value),
                Register::Csr(number) => Edit::Csr { number, value },
            });
        }
        Ok(())
    }
}

/// Says that the target has each of these extensions.
macro_rules! supports {
    ($($method:ident -> $ops:ty),*) => {
        $(fn $method(&mut self) -> Option<$ops> {
            Some(self)
        })*
    };
}

impl Target for Session {
    type Arch = Rv32;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, Rv32, Infallible> {
        BaseOps::SingleThread(self)
    }

    supports!(support_breakpoints -> BreakpointsOps<'_, Self>, support_monitor_cmd -> MonitorCmdOps<'_, Self>);
}

impl SingleThreadBase for Session {
    fn read_registers(&mut self, registers: &mut CoreRegisters) -> TargetResult<(), Self> {
        *registers = CoreRegisters { x: self.machine().cpu().registers(), pc: self.machine().cpu().pc() };
        Ok(())
    }

    fn write_registers(&mut self, registers: &CoreRegisters) -> TargetResult<(), Self> {
        (1..32).try_for_each(|number| self.set_remote_register(Register::X(number), registers.x[number]))?;
        self.set_remote_register(Register::Pc, registers.pc)
    }

    fn read_addrs(&mut self, start: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        let readable = (start..=u32::MAX).map_while(|address| self.machine().peek(address));
        match bytes.iter_mut().zip(readable).map(|(byte, value)| *byte = value).count() {
            0 => Err(TargetError::NonFatal),
            count => Ok(count),
        }
    }

    fn write_addrs(&mut self, address: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        let is_written = bytes.is_empty() || self.edit(Edit::Memory { address, bytes: bytes.into() });
        is_written.then_some(()).ok_or(TargetError::NonFatal)
    }

    supports!(
        support_resume -> SingleThreadResumeOps<'_, Self>,
        support_single_register_access -> SingleRegisterAccessOps<'_, (), Self>
    );
}

impl SingleRegisterAccess<()> for Session {
    fn read_register(&mut self, (): (), register: Register, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        *bytes.first_chunk_mut().ok_or(())? = self.remote_register(register).ok_or(())?.to_le_bytes();
        Ok(4)
    }

    fn write_register(&mut self, (): (), register: Register, bytes: &[u8]) -> TargetResult<(), Self> {
        self.set_remote_register(register, u32::from_le_bytes(bytes.try_into().map_err(drop)?))
    }
}

impl SingleThreadResume for Session {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.set_off(Motion::Run, Direction::Forward)
    }

    supports!(
        support_single_step -> SingleThreadSingleStepOps<'_, Self>,
        support_reverse_step -> ReverseStepOps<'_, (), Self>,
        support_reverse_cont -> ReverseContOps<'_, (), Self>
    );
}

impl SingleThreadSingleStep for Session {
    fn step(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.set_off(Motion::Step(Step::Instruction), Direction::Forward)
    }
}

impl ReverseStep<()> for Session {
    fn reverse_step(&mut self, (): ()) -> Result<(), Infallible> {
        self.set_off(Motion::Step(Step::Instruction), Direction::Backward)
    }
}

impl ReverseCont<()> for Session {
    fn reverse_cont(&mut self) -> Result<(), Infallible> {
        self.set_off(Motion::Run, Direction::Backward)
    }
}

impl Breakpoints for Session {
    supports!(
        support_sw_breakpoint -> SwBreakpointOps<'_, Self>,
        support_hw_breakpoint -> HwBreakpointOps<'_, Self>,
        support_hw_watchpoint -> HwWatchpointOps<'_, Self>
    );
}

impl SwBreakpoint for Session {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.add_remote(&code_text(address))
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.remove_remote(&code_text(address))
    }
}

impl HwBreakpoint for Session {
    fn add_hw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.add_sw_breakpoint(address, kind)
    }

    fn remove_hw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.remove_sw_breakpoint(address, kind)
    }
}

impl HwWatchpoint for Session {
    fn add_hw_watchpoint(&mut self, address: u32, bytes: u32, kind: WatchKind) -> TargetResult<bool, Self> {
        self.add_remote(&watch_text(address, bytes, kind))
    }

    fn remove_hw_watchpoint(
        &mut self,
        address: u32,
        bytes: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        self.remove_remote(&watch_text(address, bytes, kind))
    }
}
