//! The manual's register tables.

use super::{NOTICE, fields_by_bit};
use anyhow::Result;
use slope7_regs::{Access, BLOCKS, Block, Format, Instance, LAYOUTS, Layout, instances, memory};
use std::fmt::Write;

const INTRODUCTION: &str = "# Registers

Every register and field, for look-up. [The machine](machine.md) says how they work together.

| language | a register | a flag | a field |
| --- | --- | --- | --- |
| Rust, `slope7_sdk::regs` | `blit::CTRL`, `layer::at(0, layer::A)` | `BlitCtrl::FILL` | `BlitCtrl::COLOR.put(5)` |
| C, [slope7_regs.h](../crates/sdk/c/slope7_regs.h) | `REG_BLIT_CTRL`, `REG_LAYER0_A`, `REG_LAYER_A(n)` | `BLIT_FILL` | `BLIT_COLOR(5)`, `LAYER_BPP_8` |
| assembly, the same header | `OFS_BLIT_CTRL` from `REGISTERS_BASE` | the same | the same |

Debuggers and code generators can read [slope7.svd](slope7.svd). *Fixed* means signed 16.16.

## Memory map

| address | size | what |
| --- | --- | --- |
";

pub fn text() -> Result<String> {
    let mut out = format!("<!-- {NOTICE} -->\n{INTRODUCTION}");
    for region in memory::REGIONS {
        let size = if region.size < 1 << 20 {
            format!("{} KiB", region.size >> 10)
        } else {
            format!("{} MiB", region.size >> 20)
        };
        writeln!(out, "| `{:#010X}` | {size} | {} |", region.base, region.name)?;
    }
    BLOCKS.iter().try_for_each(|block| registers(&mut out, block))?;
    writeln!(out, "\n## Fields\n\nIn C, a field's name starts with its heading: `BLIT_FILL`.")?;
    LAYOUTS.iter().try_for_each(|layout| fields(&mut out, layout))?;
    Ok(out)
}

fn registers(out: &mut String, block: &'static Block) -> Result<()> {
    write!(out, "\n## Block `{}`\n\n{}", block.name, block.doc)?;
    if block.count > 1 {
        write!(
            out,
            " Number *n*, from 0 to {}, is at `{:#X} + {:#X}·n`.",
            block.count - 1,
            block.base,
            block.stride
        )?;
    }
    writeln!(
        out,
        "\n\n| offset | name | access | holds | reset | meaning |\n| --- | --- | --- | --- | --- | --- |"
    )?;
    for register in block.registers {
        let name = Instance { block, unit: 0, register }.to_string().replace("0_", "n_");
        let access = match register.access {
            Access::ReadWrite => "read, write",
            Access::ReadOnly => "read",
            Access::WriteOnly => "write",
        };
        let holds = register.layout.map_or(kind(register.format), |layout| {
            format!("[{}](#{})", layout.name, title(layout).to_lowercase().replace(' ', "-"))
        });
        let reset = if register.reset == 0 { "0".into() } else { format!("`{:#X}`", register.reset) };
        writeln!(
            out,
            "| `{:#05X}` | `{name}` | {access} | {holds} | {reset} | {} |",
            register.offset, register.doc
        )?;
    }
    Ok(())
}

/// Two layouts may share a name, so the heading also says where the word is found.
fn title(layout: &Layout) -> String {
    let in_register = instances().any(|instance| instance.register.layout == Some(layout));
    format!("{} {}", layout.name, if in_register { "fields" } else { "word" })
}

fn fields(out: &mut String, layout: &Layout) -> Result<()> {
    writeln!(
        out,
        "\n### {}\n\n{}\n\n| bits | name | holds | meaning |\n| --- | --- | --- | --- |",
        title(layout),
        layout.doc
    )?;
    for field in fields_by_bit(layout) {
        let high =
            if field.width > 1 { format!("–{}", field.shift + field.width - 1) } else { String::new() };
        writeln!(
            out,
            "| {}{high} | `{}` | {} | {} |",
            field.shift,
            field.name,
            kind(field.format),
            field.doc
        )?;
    }
    Ok(())
}

fn kind(format: Format) -> String {
    match format {
        Format::Choice(names) => {
            (0..).zip(names).map(|(value, name)| format!("{value}: `{name}`")).collect::<Vec<_>>().join(", ")
        }
        Format::Color => "colour".into(),
        _ => format!("{format:?}").to_lowercase(),
    }
}
