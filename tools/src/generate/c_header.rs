//! The register map for C and assembly.

use super::{NOTICE, fields_by_bit};
use anyhow::Result;
use slope7_regs::{BLOCKS, Block, Format, LAYOUTS, Layout, memory, timing};
use std::fmt::Write;

const PREAMBLE: &str =
    "   The Slope7 register map, for C and for assembly that goes through the preprocessor (.S).

   REG_X is a register: `REG_MAIN = SOURCE_LAYER0;` in C, and its address in assembly.
   OFS_X is its offset from REGISTERS_BASE: `sw t0, OFS_MAIN(s0)`.
   A flag is its bit. A field F has F(value), F_SHIFT and F_MASK, and its named values are in place. */
#ifndef SLOPE7_REGS_H
#define SLOPE7_REGS_H

#ifdef __ASSEMBLER__
#define REG(offset) (REGISTERS_BASE + (offset))
#define SLOPE7_FIELD(value, shift, mask) (((value) << (shift)) & (mask))
#else
#include <stdint.h>
#define REG(offset) (*(volatile uint32_t *)(uintptr_t)(REGISTERS_BASE + (offset)))
#define SLOPE7_FIELD(value, shift, mask) (((uint32_t)(value) << (shift)) & (mask))
#endif
";

pub fn text() -> Result<String> {
    let mut out = format!("/* {NOTICE}\n{PREAMBLE}\n/* The memory map. */\n");
    let names = ["REGISTERS", "PALETTE", "SPRITES", "ROM", "VRAM", "TILES", "RAM"];
    for (name, region) in names.into_iter().zip(memory::REGIONS) {
        writeln!(out, "#define {name}_BASE {:#010X}\n#define {name}_SIZE {:#X}", region.base, region.size)?;
    }
    writeln!(out, "\n/* Numbers and timing. */")?;
    for (name, value) in [
        ("FIXED_ONE", slope7_regs::ONE.into()),
        ("SCREEN_WIDTH", timing::WIDTH as u64),
        ("SCREEN_HEIGHT", timing::HEIGHT as u64),
        ("LINE_CYCLES", timing::LINE_CYCLES),
        ("FRAME_LINES", timing::FRAME_LINES),
        ("FRAME_CYCLES", timing::FRAME_CYCLES),
    ] {
        writeln!(out, "#define {name} {value}")?;
    }
    BLOCKS.iter().try_for_each(|block| registers(&mut out, block))?;
    LAYOUTS.iter().try_for_each(|layout| fields(&mut out, layout))?;
    Ok(out + "\n#endif\n")
}

fn registers(out: &mut String, block: &'static Block) -> Result<()> {
    writeln!(out, "\n/* ---- {} ---- */", block.doc)?;
    for register in block.registers {
        writeln!(out, "\n/* {} */", register.doc)?;
        if block.count > 1 {
            let name = format!("{}_{}(n)", block.prefix, register.name);
            writeln!(
                out,
                "#define OFS_{name} ({:#X} + {:#X} * (n))",
                block.base + register.offset,
                block.stride
            )?;
            writeln!(out, "#define REG_{name} REG(OFS_{name})")?;
        }
        for unit in 0..block.count {
            let name = slope7_regs::Instance { block, unit, register };
            writeln!(out, "#define OFS_{name} {:#05X}\n#define REG_{name} REG(OFS_{name})", name.offset())?;
        }
    }
    Ok(())
}

fn fields(out: &mut String, layout: &Layout) -> Result<()> {
    writeln!(out, "\n/* ---- {} ---- */", layout.doc)?;
    for field in fields_by_bit(layout) {
        let (name, doc) = (format!("{}_{}", layout.name, field.name), field.doc);
        if field.format == Format::Flag {
            writeln!(out, "#define {name} {:#X} /* {doc} */", field.mask())?;
            continue;
        }
        writeln!(out, "#define {name}(value) SLOPE7_FIELD(value, {name}_SHIFT, {name}_MASK) /* {doc} */")?;
        writeln!(out, "#define {name}_SHIFT {}\n#define {name}_MASK {:#X}", field.shift, field.mask())?;
        if let Format::Choice(choices) = field.format {
            for (value, choice) in (0..).zip(choices) {
                writeln!(out, "#define {name}_{choice} {:#X}", field.put(value))?;
            }
        }
    }
    Ok(())
}
