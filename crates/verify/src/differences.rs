//! What differs between the engine and the reference.

use std::fmt::{self, Debug};

use slope7_machine::Machine;
use slope7_machine::cpu::{CSR_NAMES, REGISTER_NAMES};
use slope7_machine::ppu::Shape;
use slope7_reference::Machine as Reference;
use slope7_reference::display::Rgba;
use slope7_regs::memory::{PALETTE, RAM, REGISTERS, SPRITES, VIDEO};
use slope7_regs::timing::WIDTH;
use slope7_regs::{instances, lookup};

use crate::convert::without_rom;

/// One thing that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Such as `a0`, `LAYER0_A` or `RAM at 0x80000010`.
    pub what: String,
    /// Its value in the engine.
    pub engine: String,
    /// Its value in the reference.
    pub reference: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} in the engine, {} in the reference", self.what, self.engine, self.reference)
    }
}

/// Compares the whole state of the two. It takes the engine's console, and compares that with all that
/// is in the reference's. Of a memory or a picture, only the first place that differs is listed.
pub fn differences(engine: &mut Machine, reference: &Reference) -> Vec<Difference> {
    let converted = Reference { console: engine.take_console(), ..without_rom(engine) };
    let mut list = List { machines: [&converted, reference], found: Vec::new() };
    list.value("the cycle", |machine| machine.cycle);
    list.value("the stop", |machine| machine.stop);
    list.value("the console", |machine| machine.console.escape_ascii().to_string());
    list.word("pc", |machine| machine.cpu.pc);
    for (number, name) in REGISTER_NAMES.iter().enumerate() {
        list.word(name, |machine| machine.cpu.x[number]);
    }
    for &(number, name) in CSR_NAMES {
        list.words(
            name,
            [engine.csr(number), reference.read_csr(number.into())].map(Option::unwrap_or_default),
        );
    }
    for register in instances() {
        let address = REGISTERS.base + register.offset();
        list.words(register, [engine.peek_word(address).unwrap_or(0), reference.read(address, 4)]);
    }
    list.memories();
    list.picture("the picture", |machine| &machine.display.picture);
    list.picture("the picture being drawn", |machine| &machine.display.drawn);
    // The manual does not say how far each unit has come in the cycle of a fault.
    if reference.stop.is_none() {
        list.work_in_progress();
    }
    list.found
}

struct List<'a> {
    /// The engine, then the reference.
    machines: [&'a Reference; 2],
    found: Vec<Difference>,
}

impl<'a> List<'a> {
    fn add<T: PartialEq>(&mut self, what: impl fmt::Display, values: [T; 2], show: impl Fn(T) -> String) {
        if values[0] != values[1] {
            let [engine, reference] = values.map(show);
            self.found.push(Difference { what: what.to_string(), engine, reference });
        }
    }

    fn value<T: PartialEq + Debug>(&mut self, what: impl fmt::Display, get: impl Fn(&'a Reference) -> T) {
        self.add(what, self.machines.map(get), |value| format!("{value:?}"));
    }

    fn words(&mut self, what: impl fmt::Display, words: [u32; 2]) {
        self.add(what, words, |word| format!("{word:#010x}"));
    }

    fn word(&mut self, what: impl fmt::Display, get: impl Fn(&Reference) -> u32) {
        self.words(what, self.machines.map(get));
    }

    fn memories(&mut self) {
        let memories = self.machines.map(|Reference { memory, .. }| {
            [&memory.palette, &memory.sprite_table, &memory.video, &memory.ram]
        });
        for (i, region) in [PALETTE, SPRITES, VIDEO, RAM].into_iter().enumerate() {
            if let Some(offset) = first_difference(memories[0][i], memories[1][i]) {
                let what = format_args!("{} at {:#010x}", region.name, region.base + offset as u32);
                self.add(what, memories.map(|memory| memory[i][offset]), |byte| format!("{byte:#04x}"));
            }
        }
    }

    fn picture(&mut self, name: &str, get: impl Fn(&'a Reference) -> &'a Vec<Rgba>) {
        let pictures = self.machines.map(get);
        if let Some(i) = first_difference(pictures[0], pictures[1]) {
            let what = format_args!("pixel {},{} of {name}", i % WIDTH, i / WIDTH);
            self.add(what, pictures.map(|picture| picture.get(i)), |pixel| match pixel {
                Some([red, green, blue, _]) => format!("#{red:02x}{green:02x}{blue:02x}"),
                None => "not drawn".into(),
            });
        }
    }

    fn work_in_progress(&mut self) {
        self.value("the cycles spent on the instruction", |machine| machine.cpu.cycles_spent);
        self.value("taking an interrupt", |machine| machine.cpu.is_interrupted);
        self.value("the DMA transfer", |machine| &machine.dma);
        self.value("HDMA's turn", |machine| machine.hdma.turn);
        for n in 0..8 {
            let channel =
                |machine: &Reference| Some(machine.hdma.channels[n]).filter(|channel| channel.is_active);
            self.value(format_args!("HDMA channel {n}"), channel);
        }
        self.value("the blitter's next slot", |machine| machine.blitter.task);
        if self.machines.iter().all(|machine| machine.blitter.is_busy()) {
            self.word("the list's next word", |machine| machine.blitter.list.unwrap_or(0));
            for register in Shape::offsets().filter_map(lookup) {
                let what = format_args!("the working copy of {register}");
                self.word(what, |machine| machine.blitter.working[register.offset()]);
            }
        }
        let lines = self.machines.map(|machine| &machine.display.sprite_line);
        if let Some(x) = first_difference(lines[0], lines[1]) {
            self.value(format_args!("the sprites' pixel at dot {x}"), |machine| {
                machine.display.sprite_line[x]
            });
        }
    }
}

fn first_difference<T: PartialEq>(a: &[T], b: &[T]) -> Option<usize> {
    (a != b).then(|| a.iter().zip(b).take_while(|(a, b)| a == b).count())
}
