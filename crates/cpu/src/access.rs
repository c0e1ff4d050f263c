//! Loads and stores that may wait, fault or reach a device.

use std::ops::ControlFlow;

use crate::execute::{Clock, Flow};
use crate::{Bus, Cause, Cpu, Instruction, Kind, Pause, Width, cost};

impl Kind {
    /// The size of a load or store.
    #[inline(always)]
    pub(crate) fn width(self) -> Width {
        match self {
            Kind::Lb | Kind::Lbu | Kind::Sb => Width::Byte,
            Kind::Lh | Kind::Lhu | Kind::Sh => Width::Half,
            _ => Width::Word,
        }
    }

    /// What a load puts in its register.
    #[inline(always)]
    pub(crate) fn extend(self, loaded: u32) -> u32 {
        match self {
            Kind::Lb => loaded as i8 as u32,
            Kind::Lh => loaded as i16 as u32,
            _ => loaded,
        }
    }
}

impl Cpu {
    #[inline(always)]
    pub(crate) fn load<B: Bus>(&mut self, bus: &mut B, clock: &mut Clock, op: Instruction) -> Flow {
        let (address, width) = (self.x[op.rs1].wrapping_add(op.imm), op.kind.width());
        if !width.aligns(address) {
            return self.trap(bus, clock, Cause::MisalignedLoad, address);
        }
        let Some(device) = bus.device_at(address, width, false) else {
            return self.trap(bus, clock, Cause::LoadFault, address);
        };
        let cycle = self.wait_until_ready(bus, clock, device, false)?;
        self.x[op.rd] = op.kind.extend(bus.load(device, address, width, cycle));
        self.retire(bus, self.pc.wrapping_add(4), cycle)
    }

    #[inline(always)]
    pub(crate) fn store<B: Bus>(
        &mut self,
        bus: &mut B,
        clock: &mut Clock,
        op: Instruction,
        irq: bool,
    ) -> Flow {
        let (address, width) = (self.x[op.rs1].wrapping_add(op.imm), op.kind.width());
        if !width.aligns(address) {
            return self.trap(bus, clock, Cause::MisalignedStore, address);
        }
        let Some(device) = bus.device_at(address, width, true) else {
            return self.trap(bus, clock, Cause::StoreFault, address);
        };
        let cycle = self.wait_until_ready(bus, clock, device, self.takes_interrupt(irq))?;
        bus.storing(self.pc);
        let must_pause = bus.store(device, address, width, self.x[op.rs2], cycle);
        self.retire(bus, self.pc.wrapping_add(4), cycle)?;
        if must_pause { Flow::Break(Pause::Yielded) } else { Flow::Continue(()) }
    }

    /// Spends an access's cycles, repeating the last until `device` is ready, and returns that one.
    #[inline(always)]
    fn wait_until_ready<B: Bus>(
        &mut self,
        bus: &mut B,
        clock: &mut Clock,
        device: B::Device,
        gives_up: bool,
    ) -> ControlFlow<Pause, u64> {
        let first_try = self.spend(clock, cost::ACCESS)?;
        let Some(cycle) = bus.wait_for(device, first_try, clock.limit, gives_up) else {
            return ControlFlow::Break(Pause::Yielded);
        };
        if clock.wait(cycle - first_try) {
            return ControlFlow::Continue(cycle);
        }
        self.spent = cost::ACCESS as u8 - 1;
        ControlFlow::Break(Pause::Yielded)
    }
}
