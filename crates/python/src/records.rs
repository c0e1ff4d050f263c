//! What the debugger finds, as the fields of Python's data classes. Each struct becomes a dictionary.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use slope7_debug::{Data, PixelOrigin, Program, What, Writer};
use slope7_machine::ppu::Shape;
use slope7_regs::memory::REGISTERS;
use slope7_regs::{Access, Format, instances};

#[derive(IntoPyObject)]
pub struct Register {
    name: String,
    address: u32,
    is_fixed: bool,
    is_signed: bool,
    is_writable: bool,
    doc: &'static str,
    fields: Vec<Field>,
}

#[derive(IntoPyObject)]
struct Field {
    name: &'static str,
    shift: u32,
    width: u32,
    is_signed: bool,
    choices: Vec<&'static str>,
}

/// The register map.
#[pyfunction]
pub fn registers() -> Vec<Register> {
    let field = |field: &slope7_regs::Field| Field {
        name: field.name,
        shift: field.shift,
        width: field.width,
        is_signed: field.format == Format::Signed,
        choices: if let Format::Choice(names) = field.format { names.into() } else { Vec::new() },
    };
    let register = |instance: slope7_regs::Instance| Register {
        name: instance.to_string(),
        address: REGISTERS.base + instance.offset(),
        is_fixed: instance.register.format == Format::Fixed,
        is_signed: instance.register.format == Format::Signed,
        is_writable: instance.register.access != Access::ReadOnly,
        doc: instance.register.doc.trim(),
        fields: instance.register.layout.iter().flat_map(|layout| layout.fields).map(field).collect(),
    };
    instances().map(register).collect()
}

#[derive(IntoPyObject)]
pub struct Halt {
    kind: &'static str,
    cycle: u64,
    text: String,
    breakpoint: Option<String>,
}

impl Halt {
    pub fn new(halt: &slope7_debug::Halt, machine: &slope7_machine::Machine) -> Self {
        use slope7_debug::Halt::*;
        let (kind, breakpoint) = match halt {
            Stepped => ("step", None),
            Breakpoint(hit) => ("breakpoint", Some(hit.text.clone())),
            Ebreak => ("ebreak", None),
            Stopped(_) => ("exit", None),
            StartOfHistory => ("start", None),
        };
        Self { kind, cycle: machine.cycle(), text: halt.describe(machine), breakpoint }
    }
}

#[derive(IntoPyObject)]
pub struct Event {
    cycle: u64,
    kind: &'static str,
    text: String,
    place: String,
    unit: Option<String>,
    address: Option<u32>,
    value: Option<u32>,
}

impl Event {
    pub fn new(event: &slope7_debug::Event, place: String) -> Self {
        let kind = match event.what {
            What::Access { access, .. } if access.is_write => "write",
            What::Access { .. } => "read",
            What::Instruction { .. } => "instruction",
            What::Trap { .. } => "trap",
            What::Interrupt(_) => "interrupt",
            What::PictureDone => "picture",
            What::Transfer(_) => "dma",
            What::ShapeStarted => "shape-start",
            What::ShapeFinished => "shape-end",
            What::BlitDone => "blit-done",
            What::Mistake(_) => "warning",
        };
        let (unit, address, value) = match event.what {
            What::Access { access, .. } => {
                (Some(access.agent.to_string()), Some(access.address), Some(access.value))
            }
            What::Transfer(transfer) => (Some("DMA".into()), Some(transfer.target), None),
            _ => (None, None, None),
        };
        Self { cycle: event.cycle, kind, text: event.what.to_string(), place, unit, address, value }
    }
}

#[derive(IntoPyObject)]
pub struct Blit {
    start: u64,
    end: Option<u64>,
    slots: u64,
    pixels: u64,
    /// Each register's address and word.
    words: Vec<(u32, u32)>,
}

impl From<&slope7_debug::Blit> for Blit {
    fn from(blit: &slope7_debug::Blit) -> Self {
        let addresses = Shape::offsets().map(|offset| REGISTERS.base + offset);
        let words = addresses.zip(*blit.shape.words()).collect();
        Self { start: blit.start, end: blit.end, slots: blit.slots(), pixels: blit.pixels(), words }
    }
}

#[derive(IntoPyObject)]
pub struct Origin {
    x: u8,
    y: u8,
    cycle: u64,
    color: (u8, u8, u8),
    source: &'static str,
    palette_entry: Option<u16>,
    sprite: Option<u8>,
    position: Option<(i32, i32)>,
    is_blended: bool,
    inputs: Vec<PixelInput>,
    text: String,
}

#[derive(IntoPyObject)]
struct PixelInput {
    source: Option<&'static str>,
    name: String,
    address: u32,
    value: String,
    cycle: Option<u64>,
    unit: Option<String>,
    place: Option<String>,
    writer: String,
}

const SOURCES: [&str; 5] = ["LAYER0", "LAYER1", "LAYER2", "LAYER3", "SPRITES"];

impl From<&PixelOrigin> for Origin {
    fn from(origin: &PixelOrigin) -> Self {
        let (winner, [red, green, blue, _]) = (origin.winner(), origin.dot.composition.rgba);
        let source = winner.map_or("BACKDROP", |winner| SOURCES[winner.source]);
        Self {
            x: origin.x,
            y: origin.y,
            cycle: origin.cycle,
            color: (red, green, blue),
            source,
            palette_entry: winner.map(|winner| winner.entry),
            sprite: origin.dot.sprite.filter(|_| source == "SPRITES").map(|sprite| sprite.number),
            position: winner.and_then(|winner| origin.dot.layers.get(winner.source)).map(|it| it.position),
            is_blended: origin.dot.composition.operand.is_some(),
            inputs: origin.inputs.iter().map(PixelInput::from).collect(),
            text: origin.to_string(),
        }
    }
}

impl From<&slope7_debug::PixelInput> for PixelInput {
    fn from(input: &slope7_debug::PixelInput) -> Self {
        let write = if let Writer::Guest(write) = &input.writer { Some(write) } else { None };
        Self {
            source: input.source.map(|source| SOURCES[source]),
            name: input.name.clone(),
            address: input.address,
            value: input.value.clone(),
            cycle: input.writer.cycle(),
            unit: write.map(|write| write.access.agent.to_string()),
            place: write.map(|write| write.place.to_string()),
            writer: input.writer.to_string(),
        }
    }
}

/// Gives each event its place in the source. A frame has thousands of events, but from few places.
pub fn events(events: &[slope7_debug::Event], program: &Program) -> Vec<Event> {
    let mut places = std::collections::HashMap::new();
    let convert = |event: &slope7_debug::Event| {
        let place = places.entry(event.site).or_insert_with(|| program.place(event.site).to_string());
        Event::new(event, place.clone())
    };
    events.iter().map(convert).collect()
}

/// A variable's value as Python's numbers, strings, lists and dictionaries.
pub fn data<'py>(py: Python<'py>, value: &Data) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Data::Integer(integer) => integer.into_bound_py_any(py),
        Data::Real(real) => real.into_bound_py_any(py),
        Data::Bool(flag) => flag.into_bound_py_any(py),
        Data::Text(text) => text.into_bound_py_any(py),
        Data::Unreadable => Ok(py.None().into_bound(py)),
        Data::List(items) => {
            let items = items.iter().map(|item| data(py, item)).collect::<PyResult<Vec<_>>>()?;
            Ok(PyList::new(py, items)?.into_any())
        }
        Data::Fields { variant, fields } => {
            let named = PyDict::new(py);
            for (name, field) in fields {
                named.set_item(&**name, data(py, field)?)?;
            }
            let Some(variant) = variant else { return Ok(named.into_any()) };
            let tagged = PyDict::new(py);
            tagged.set_item(&**variant, named)?;
            Ok(tagged.into_any())
        }
    }
}
