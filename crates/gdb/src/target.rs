//! A session as GDB's target.

use std::convert::Infallible;
use std::sync::Arc;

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
use gdbstub::target::ext::extended_mode::ExtendedModeOps;
use gdbstub::target::ext::flash::FlashOps;
use gdbstub::target::ext::memory_map::MemoryMapOps;
use gdbstub::target::ext::monitor_cmd::MonitorCmdOps;
use gdbstub::target::{Target, TargetError, TargetResult};
use slope7_debug::{Breakpoint, Direction, Edit, Halt, Hit, Motion, Session, Step, What};
use slope7_machine::cpu::Cause;
use slope7_machine::{FaultCause, Rom, Stop};

use crate::Host;
use crate::arch::{CoreRegisters, Register, Rv32};
use crate::load::Download;

/// A session, with what one GDB has asked of it.
pub struct Debuggee {
    /// The caller's session while the server handles a request, and an idle stand-in in between.
    pub session: Session,
    pub host: Arc<Host>,
    pub download: Download,
    /// GDB has connected with `extended-remote`, so it stays when the program ends.
    pub is_extended: bool,
    /// The program has exited or been killed, and has not been started again.
    pub has_ended: bool,
    stops: Vec<StopPoint>,
    is_reversing: bool,
}

/// One of GDB's breakpoints or watchpoints.
#[derive(Clone, Copy, PartialEq)]
enum StopPoint {
    Code(u32),
    Data { address: u32, bytes: u32, kind: WatchKind },
}

impl StopPoint {
    /// The same as one of Slope7's own breakpoints.
    fn text(self) -> String {
        match self {
            Self::Code(address) => format!("{address:#x}"),
            Self::Data { address, bytes, kind } => {
                let verb = match kind {
                    WatchKind::Write => "write",
                    WatchKind::Read => "read",
                    WatchKind::ReadWrite => "access",
                };
                format!("{verb} {address:#x}..{:#x}", address.saturating_add(bytes))
            }
        }
    }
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

impl Debuggee {
    pub fn new(stand_in: Session, host: Arc<Host>) -> Self {
        Self {
            session: stand_in,
            host,
            download: Download::default(),
            is_extended: false,
            has_ended: false,
            stops: Vec::new(),
            is_reversing: false,
        }
    }

    /// How to tell GDB of `halt`.
    pub fn stop_reason(&mut self, halt: &Halt) -> StopReason<u32> {
        match halt {
            Halt::Stepped | Halt::Ebreak => StopReason::Signal(Signal::SIGTRAP),
            Halt::StartOfHistory => StopReason::ReplayLog { tid: None, pos: ReplayLogPosition::Begin },
            Halt::Stopped(Stop::Exit(code)) => StopReason::Exited(*code),
            Halt::Stopped(Stop::Fault(fault)) => StopReason::Signal(signal(fault.cause)),
            Halt::Breakpoint(hit) => self.watchpoint_hit(hit).unwrap_or(StopReason::Signal(Signal::SIGTRAP)),
        }
    }

    fn watchpoint_hit(&mut self, hit: &Hit) -> Option<StopReason<u32>> {
        let stop = self.stops.iter().find(|stop| stop.text() == hit.text)?;
        let (&StopPoint::Data { address, kind, .. }, What::Access { access, .. }) = (stop, hit.event?.what)
        else {
            return None;
        };
        // On RISC-V, GDB expects to be stopped short of the access, whichever way it goes, and steps over it.
        if self.is_reversing {
            self.session.seek(hit.cycle + 1);
        }
        Some(StopReason::Watch { tid: (), kind, addr: access.address.max(address) })
    }

    /// Powers on with `rom`.
    pub fn restart(&mut self, rom: &Rom) {
        self.session.reload(rom);
        self.has_ended = false;
    }

    /// Powers on with the same ROM.
    pub fn reset(&mut self) {
        self.restart(&self.session.machine().rom().clone());
    }

    fn breakpoint(&self, stop: StopPoint) -> Breakpoint {
        Breakpoint::new(&stop.text(), self.session.program())
    }

    fn set_off(&mut self, motion: Motion, direction: Direction) -> Result<(), Infallible> {
        (self.is_reversing, self.download) = (direction == Direction::Backward, Download::default());
        let breakpoints = self.stops.iter().map(|&stop| self.breakpoint(stop)).collect();
        self.session.start_with(motion, direction, breakpoints);
        Ok(())
    }

    fn add(&mut self, stop: StopPoint) -> TargetResult<bool, Self> {
        let is_valid = self.breakpoint(stop).error().is_none();
        self.stops.extend(is_valid.then_some(stop));
        Ok(is_valid)
    }

    fn remove(&mut self, stop: StopPoint) -> TargetResult<bool, Self> {
        let found = self.stops.iter().position(|&other| other == stop);
        Ok(found.map(|index| self.stops.remove(index)).is_some())
    }

    fn register_value(&self, register: Register) -> Option<u32> {
        match register {
            Register::X(number) => Some(self.session.machine().cpu().registers()[number]),
            Register::Pc => Some(self.session.machine().cpu().pc()),
            Register::Csr(number) => self.session.machine().csr(number),
        }
    }

    /// Writing what a register already holds is no edit, so the history keeps its future.
    fn set_register_value(&mut self, register: Register, value: u32) -> TargetResult<(), Self> {
        if matches!(register, Register::Pc) && self.download.is_complete() {
            self.start_download(value)?;
            self.download = Download::default();
        }
        if self.register_value(register).ok_or(())? != value {
            self.session.edit(match register {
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

impl Target for Debuggee {
    type Arch = Rv32;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, Rv32, Infallible> {
        BaseOps::SingleThread(self)
    }

    supports!(
        support_breakpoints -> BreakpointsOps<'_, Self>,
        support_extended_mode -> ExtendedModeOps<'_, Self>,
        support_flash_operations -> FlashOps<'_, Self>,
        support_memory_map -> MemoryMapOps<'_, Self>,
        support_monitor_cmd -> MonitorCmdOps<'_, Self>
    );
}

impl SingleThreadBase for Debuggee {
    fn read_registers(&mut self, registers: &mut CoreRegisters) -> TargetResult<(), Self> {
        *registers = CoreRegisters {
            x: self.session.machine().cpu().registers(),
            pc: self.session.machine().cpu().pc(),
        };
        Ok(())
    }

    fn write_registers(&mut self, registers: &CoreRegisters) -> TargetResult<(), Self> {
        (1..32).try_for_each(|number| self.set_register_value(Register::X(number), registers.x[number]))?;
        self.set_register_value(Register::Pc, registers.pc)
    }

    fn read_addrs(&mut self, start: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        let readable = (start..=u32::MAX).map_while(|address| self.session.machine().peek(address));
        match bytes.iter_mut().zip(readable).map(|(byte, value)| *byte = value).count() {
            0 => Err(TargetError::NonFatal),
            count => Ok(count),
        }
    }

    fn write_addrs(&mut self, address: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        let is_written = bytes.is_empty() || self.session.edit(Edit::Memory { address, bytes: bytes.into() });
        is_written.then(|| self.download.add(address, bytes)).ok_or(TargetError::NonFatal)
    }

    supports!(
        support_resume -> SingleThreadResumeOps<'_, Self>,
        support_single_register_access -> SingleRegisterAccessOps<'_, (), Self>
    );
}

impl SingleRegisterAccess<()> for Debuggee {
    fn read_register(&mut self, (): (), register: Register, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        *bytes.first_chunk_mut().ok_or(())? = self.register_value(register).ok_or(())?.to_le_bytes();
        Ok(4)
    }

    fn write_register(&mut self, (): (), register: Register, bytes: &[u8]) -> TargetResult<(), Self> {
        self.set_register_value(register, u32::from_le_bytes(bytes.try_into().map_err(drop)?))
    }
}

impl SingleThreadResume for Debuggee {
    fn resume(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.set_off(Motion::Run, Direction::Forward)
    }

    supports!(
        support_single_step -> SingleThreadSingleStepOps<'_, Self>,
        support_reverse_step -> ReverseStepOps<'_, (), Self>,
        support_reverse_cont -> ReverseContOps<'_, (), Self>
    );
}

impl SingleThreadSingleStep for Debuggee {
    fn step(&mut self, _: Option<Signal>) -> Result<(), Infallible> {
        self.set_off(Motion::Step(Step::Instruction), Direction::Forward)
    }
}

impl ReverseStep<()> for Debuggee {
    fn reverse_step(&mut self, (): ()) -> Result<(), Infallible> {
        self.set_off(Motion::Step(Step::Instruction), Direction::Backward)
    }
}

impl ReverseCont<()> for Debuggee {
    fn reverse_cont(&mut self) -> Result<(), Infallible> {
        self.set_off(Motion::Run, Direction::Backward)
    }
}

impl Breakpoints for Debuggee {
    supports!(
        support_sw_breakpoint -> SwBreakpointOps<'_, Self>,
        support_hw_breakpoint -> HwBreakpointOps<'_, Self>,
        support_hw_watchpoint -> HwWatchpointOps<'_, Self>
    );
}

impl SwBreakpoint for Debuggee {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.add(StopPoint::Code(address))
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.remove(StopPoint::Code(address))
    }
}

impl HwBreakpoint for Debuggee {
    fn add_hw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.add_sw_breakpoint(address, kind)
    }

    fn remove_hw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.remove_sw_breakpoint(address, kind)
    }
}

impl HwWatchpoint for Debuggee {
    fn add_hw_watchpoint(&mut self, address: u32, bytes: u32, kind: WatchKind) -> TargetResult<bool, Self> {
        self.add(StopPoint::Data { address, bytes, kind })
    }

    fn remove_hw_watchpoint(
        &mut self,
        address: u32,
        bytes: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        self.remove(StopPoint::Data { address, bytes, kind })
    }
}
