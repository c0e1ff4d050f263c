//! The register map as CMSIS-SVD, which debuggers and code generators read.

use super::{NOTICE, fields_by_bit};
use anyhow::Result;
use slope7_regs::{Access, BLOCKS, Block, Field, Format, Register, memory, system};
use std::fmt::Write;

pub fn text() -> Result<String> {
    let mut out = format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<!-- {NOTICE} -->
<device schemaVersion="1.1" xmlns:xs="http://www.w3.org/2001/XMLSchema-instance" xs:noNamespaceSchemaLocation="CMSIS-SVD.xsd">
  <name>SLOPE7</name>
  <version>1.0</version>
  <description>A 2D accelerator with Mode 7, HDMA and a trapezoid blitter</description>
  <addressUnitBits>8</addressUnitBits>
  <width>32</width>
  <size>32</size>
  <resetMask>0xFFFFFFFF</resetMask>
  <peripherals>
"#
    );
    for block in BLOCKS {
        (0..block.count).try_for_each(|unit| peripheral(&mut out, block, unit))?;
    }
    Ok(out + "  </peripherals>\n</device>\n")
}

fn peripheral(out: &mut String, block: &Block, unit: u32) -> Result<()> {
    let name = if block.count > 1 { format!("{}{unit}", block.prefix) } else { block.name.to_uppercase() };
    let (first, last) = (block.registers[0].offset, block.registers[block.registers.len() - 1].offset);
    let base = memory::REGISTERS.base + block.base + unit * block.stride + first;
    if unit > 0 {
        let derived = format!(r#"<peripheral derivedFrom="{}0">"#, block.prefix);
        return Ok(writeln!(
            out,
            "    {derived}<name>{name}</name><baseAddress>{base:#X}</baseAddress></peripheral>"
        )?);
    }
    writeln!(out, "    <peripheral>\n      {}", named(&name, block.doc))?;
    writeln!(out, "      <baseAddress>{base:#X}</baseAddress>")?;
    let size = last + 4 - first;
    writeln!(
        out,
        "      <addressBlock><offset>0</offset><size>{size:#X}</size><usage>registers</usage></addressBlock>"
    )?;
    writeln!(out, "      <registers>")?;
    block.registers.iter().try_for_each(|each| register(out, each, first, block == &system::BLOCK))?;
    Ok(writeln!(out, "      </registers>\n    </peripheral>")?)
}

fn register(out: &mut String, register: &Register, first: u32, in_system: bool) -> Result<()> {
    let access = match register.access {
        Access::ReadWrite => "read-write",
        Access::ReadOnly => "read-only",
        Access::WriteOnly => "write-only",
    };
    writeln!(out, "        <register>\n          {}", named(register.name, register.doc))?;
    let (offset, reset) = (register.offset - first, register.reset);
    writeln!(
        out,
        "          <addressOffset>{offset:#X}</addressOffset><access>{access}</access><resetValue>{reset:#X}</resetValue>"
    )?;
    if in_system && register.offset == system::IRQ_PENDING {
        writeln!(out, "          <modifiedWriteValues>oneToClear</modifiedWriteValues>")?;
    }
    if let Some(layout) = register.layout {
        writeln!(out, "          <fields>")?;
        fields_by_bit(layout).into_iter().try_for_each(|each| field(out, each))?;
        writeln!(out, "          </fields>")?;
    }
    Ok(writeln!(out, "        </register>")?)
}

fn field(out: &mut String, field: &Field) -> Result<()> {
    let Field { name, doc, shift, width, .. } = field;
    write!(
        out,
        "            <field>{}<bitOffset>{shift}</bitOffset><bitWidth>{width}</bitWidth>",
        named(name, doc)
    )?;
    if let Format::Choice(choices) = field.format {
        write!(out, "<enumeratedValues>")?;
        for (value, choice) in choices.iter().enumerate() {
            write!(
                out,
                "<enumeratedValue><name>{name}_{choice}</name><value>{value}</value></enumeratedValue>"
            )?;
        }
        write!(out, "</enumeratedValues>")?;
    }
    Ok(writeln!(out, "</field>")?)
}

fn named(name: &str, doc: &str) -> String {
    let doc = doc.replace('&', "&amp;").replace('<', "&lt;").replace('`', "");
    format!("<name>{name}</name><description>{doc}</description>")
}
