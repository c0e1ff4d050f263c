//! CPU-bound integer programs, beside ckb-vm's Rust interpreter counting cycles.

use anyhow::{Context, Result, ensure};
use ckb_vm::machine::VERSION2;
use ckb_vm::{
    Bytes, DefaultCoreMachine, DefaultMachineBuilder, DefaultMachineRunner, FlatMemory, SupportMachine,
    TraceMachine,
};
use slope7_machine::{Machine, Rom, Stop};

use crate::timing::{Work, race};
use crate::{data, heading, read, read_rom};

const MINSTRET: u16 = 0xB02;

pub fn report(rounds: u32) -> Result<()> {
    heading("CPU, in million instructions a second", &["program", "ckb-vm", "from ROM", "from RAM"]);
    for name in ["crc", "sort", "matrices", "sieve", "queens"] {
        let path = |place: &str| data(&format!("programs/{name}-{place}.elf"));
        let (theirs, ours) =
            (Bytes::from(read(&path("ckb"))?), [read_rom(&path("rom"))?, read_rom(&path("ram"))?]);
        let checksum = Stop::Exit(run_ckb(&theirs)? as u8);
        ensure!(
            ours.iter().all(|rom| run(rom).stop() == Some(checksum)),
            "{name} gives another result than on ckb-vm"
        );
        let millions = f64::from(run(&ours[0]).csr(MINSTRET).context("minstret is missing")?) / 1e6;

        let mut contestants: Vec<Work> = vec![Box::new(|| drop(run_ckb(&theirs)))];
        contestants.extend(ours.iter().map(|rom| Box::new(|| drop(run(rom))) as Work));
        let seconds = race(rounds, &mut contestants);
        let cell = |ours: f64| format!("{:.0} ({:.1}×)", millions / ours, seconds[0] / ours);
        println!("| {name} | {:.0} | {} | {} |", millions / seconds[0], cell(seconds[1]), cell(seconds[2]));
    }
    Ok(())
}

/// The whole machine runs, and draws its empty pictures.
fn run(rom: &Rom) -> Machine {
    let mut machine = Machine::new(rom);
    machine.run_until(1 << 32);
    machine
}

/// Flat memory without write protection is ckb-vm's fastest.
fn run_ckb(elf: &Bytes) -> Result<i8> {
    let core = DefaultCoreMachine::<u32, FlatMemory<u32>>::new_with_memory(
        ckb_vm::ISA_IMC,
        VERSION2,
        u64::MAX,
        1 << 20,
    );
    let builder = DefaultMachineBuilder::new(core)
        .instruction_cycle_func(Box::new(ckb_vm::cost_model::estimate_cycles));
    let mut machine = TraceMachine::new(builder.build());
    machine.load_program(elf, std::iter::empty())?;
    Ok(machine.run()?)
}
