//! A scene as a whole program in C, Rust or assembly, on raw registers.

use slope7_debug::views::value_text;
use slope7_machine::ppu::{Ppu, Shape};
use slope7_regs::memory::REGISTERS;
use slope7_regs::{DmaMode, DmaUnit, Instance, blit, dma, hdma, hdma_channel, lookup};

use crate::scene::{Scene, Upload};

const WORDS_IN_A_ROW: usize = 8;

/// A language that the lab writes programs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C.
    C,
    /// Rust.
    Rust,
    /// RISC-V assembly, for the C preprocessor.
    Assembly,
}

impl Language {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::C, Self::Rust, Self::Assembly];

    /// The name to save a program under.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::C => "lab.c",
            Self::Rust => "lab.rs",
            Self::Assembly => "lab.S",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::C => "C",
            Self::Rust => "Rust",
            Self::Assembly => "Assembly",
        }
    }

    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::C => "Copied. Save it as lab.c, then: slope7 run lab.c",
            Self::Rust => "Copied. Save it as lab.rs, then: slope7 run lab.rs",
            Self::Assembly => "Copied. Save it as lab.S, then: slope7 run lab.S",
        }
    }

    fn comment(self, text: &str) -> String {
        if self == Self::Rust { format!("// {text}") } else { format!("/* {text} */") }
    }
}

#[derive(Clone, Copy)]
enum Value {
    Word(u32),
    /// The address of the data with this name.
    AddressOf(&'static str),
}

/// Register writes that belong together, under a comment.
struct Paragraph {
    about: String,
    writes: Vec<(u32, Value)>,
}

impl Paragraph {
    fn text(&self, language: Language) -> String {
        let writes = self
            .writes
            .iter()
            .filter_map(|&(offset, value)| Some(statement(lookup(offset)?, value, language)));
        [language.comment(&self.about)]
            .into_iter()
            .chain(writes)
            .map(|line| format!("    {line}\n"))
            .collect()
    }
}

struct Data {
    name: &'static str,
    about: Option<&'static str>,
    rows: Vec<Vec<u32>>,
}

pub fn write(scene: &Scene, language: Language) -> String {
    let title =
        format!("{}, from the Slope7 lab. Run it with: slope7 run {}", scene.title, language.file_name());
    let uploads = scene.uploads.iter().map(|upload| copy(upload, language));
    let settings = paragraphs(scene).into_iter().map(|paragraph| paragraph.text(language));
    let code = Vec::from_iter(uploads.chain(settings)).join("\n");
    let data = data(scene);
    let tables: String = data.iter().map(|data| definition(data, language)).collect();
    match language {
        Language::C => {
            let names = data.iter().map(|data| format!("{}[]", data.name)).collect::<Vec<_>>().join(", ");
            format!(
                "/* {title} */\n#include \"slope7.h\"\n\nextern const uint32_t {names};\n\nint main(void) {{\n{code}\n    \
                 for (;;) s7_wait_for_vblank();\n}}\n{tables}"
            )
        }
        Language::Rust => format!(
            "//! {title}\n#![no_std]\n#![no_main]\n\nuse slope7_sdk::regs::*;\nuse slope7_sdk::{{entry, hw, irq, video}};\n\n\
             entry!(main);\n\nfn main() {{\n{code}\n    loop {{\n        irq::wait_for_vblank();\n    }}\n}}\n{tables}"
        ),
        Language::Assembly => format!(
            "/* {title} */\n#include \"slope7_regs.h\"\n\n/* These set a register. s0 holds REGISTERS_BASE throughout. */\n\
             .macro put register, value\n    li t0, \\value\n    sw t0, \\register(s0)\n.endm\n\
             .macro point register, label\n    la t0, \\label\n    sw t0, \\register(s0)\n.endm\n\n\
             .text\n.globl _start\n_start:\n    li s0, REGISTERS_BASE\n\n{code}\n1:  wfi\n    j 1b\n\n\
             .section .rodata\n.balign 4\n{tables}"
        ),
    }
}

fn words(writes: &[(u32, u32)]) -> Vec<(u32, Value)> {
    writes.iter().map(|&(offset, word)| (offset, Value::Word(word))).collect()
}

/// The code that copies data to the accelerator by DMA.
fn copy(Upload { name, address, bytes }: &Upload, language: Language) -> String {
    let about = format!("Copy the {}.", name.replace('_', " "));
    // Rust's SDK lets safe code start DMA only through this function.
    if language == Language::Rust {
        return format!("    // {about}\n    video::upload({address:#010x}, &{});\n", name.to_uppercase());
    }
    let by_words = DmaMode::empty().with(DmaMode::UNIT, DmaUnit::Word as u32).bits();
    let mut writes = vec![(dma::SRC, Value::AddressOf(name))];
    writes.extend(words(&[(dma::DST, *address), (dma::COUNT, bytes.len() as u32 / 4), (dma::GO, by_words)]));
    Paragraph { about, writes }.text(language)
}

/// All that follows the copies.
fn paragraphs(scene: &Scene) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    // The blitter keeps its registers, so each shape sets only those that differ from the last.
    let reset = Ppu::new();
    let mut current = Vec::from_iter(Shape::offsets().map(|offset| reset.register(offset)));
    for (number, shape) in scene.shapes.iter().enumerate() {
        let registers = Shape::offsets().zip(shape.words().iter().copied()).zip(&mut current);
        let changed = registers
            .filter_map(|(write, old)| (std::mem::replace(old, write.1) != write.1).then_some(write));
        let about = if number == 0 {
            "Clear the bitmap."
        } else {
            "Row i has the columns from START + i * SLOPE up to END + i * END_INC."
        };
        paragraphs.push(Paragraph {
            about: about.into(),
            writes: words(&Vec::from_iter(changed.chain([(blit::GO, 0)]))),
        });
    }
    for (channel, table) in (0..).zip(&scene.tables) {
        let mut writes = vec![(hdma_channel::at(channel, hdma_channel::TABLE), Value::AddressOf(table.name))];
        writes.extend(words(&table.channel_registers(channel)));
        paragraphs
            .push(Paragraph { about: format!("Before each line, HDMA writes {}.", table.about), writes });
    }
    let mut writes = words(&scene.registers);
    writes.extend((!scene.tables.is_empty()).then_some((hdma::ENABLE, Value::Word(scene.channels()))));
    paragraphs.push(Paragraph { about: "Show layer 0 through its matrix.".into(), writes });
    paragraphs
}

fn statement(register: Instance, value: Value, language: Language) -> String {
    let (module, name) = (register.block.name, register.register.name);
    let code = match (language, value) {
        (Language::C, Value::Word(word)) => format!("REG_{register} = {word:#010x};"),
        (Language::C, Value::AddressOf(data)) => format!("REG_{register} = (uint32_t){data};"),
        (Language::Assembly, Value::Word(word)) => format!("put OFS_{register}, {word:#010x}"),
        (Language::Assembly, Value::AddressOf(data)) => format!("point OFS_{register}, {data}"),
        (Language::Rust, _) => {
            let offset = match register.block.count {
                1 => format!("{module}::{name}"),
                _ => format!("{module}::at({}, {module}::{name})", register.unit),
            };
            match value {
                Value::Word(word) => format!("hw::write({offset}, {word:#010x});"),
                Value::AddressOf(data) => {
                    format!("hw::write({offset}, hw::address_of(&{}));", data.to_uppercase())
                }
            }
        }
    };
    let Value::Word(word) = value else { return code };
    match value_text(REGISTERS.base + register.offset(), 4, word) {
        text if text.starts_with("0x") || register.offset() == blit::GO => code,
        text => format!("{code} {}", language.comment(&text)),
    }
}

fn data(scene: &Scene) -> Vec<Data> {
    let tables = scene.tables.iter().map(|table| Data {
        name: table.name,
        about: Some(table.about),
        rows: table.rows().collect(),
    });
    let uploads = scene.uploads.iter().map(|upload| {
        let words = Vec::from_iter(upload.bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        Data { name: upload.name, about: None, rows: words.chunks(WORDS_IN_A_ROW).map(Vec::from).collect() }
    });
    tables.chain(uploads).collect()
}

fn definition(Data { name, about, rows }: &Data, language: Language) -> String {
    let about = about.map(|about| {
        language.comment(&format!("A header, then {about} for each line, then the table's end.")) + "\n"
    });
    let lines = |start: &str, end: &str| -> String {
        let line = |row: &Vec<u32>| Vec::from_iter(row.iter().map(|word| format!("{word:#010x}"))).join(", ");
        rows.iter().map(|row| format!("    {start}{}{end}\n", line(row))).collect()
    };
    let text = match language {
        Language::C => format!("const uint32_t {name}[] = {{\n{}}};\n", lines("", ",")),
        Language::Assembly => format!("{name}:\n{}", lines(".word ", "")),
        Language::Rust => {
            let count: usize = rows.iter().map(Vec::len).sum();
            format!(
                "#[rustfmt::skip]\nstatic {}: [u32; {count}] = [\n{}];\n",
                name.to_uppercase(),
                lines("", ",")
            )
        }
    };
    format!("\n{}{text}", about.unwrap_or_default())
}
