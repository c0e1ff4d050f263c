//! What the names in an expression stand for.

use slope7_machine::cpu::{CSR_NAMES, REGISTER_NAMES};
use slope7_machine::rom::SymbolEntry;
use slope7_regs::memory::RAM;
use slope7_regs::timing::Beam;
use slope7_regs::{Instance, instances};

use super::{ExpressionError, Operand, Scalar};
use crate::dwarf::last_segment;
use crate::{Inspector, Program};

type Reading = fn(&Inspector) -> Scalar;

const READINGS: [(&str, Reading); 8] = [
    ("pc", |at| Scalar::word(at.machine.cpu().pc())),
    ("cycle", |at| Scalar::Integer(at.machine.cycle() as i64)),
    ("frame", |at| Scalar::Integer(Beam::at(at.machine.cycle()).frame as i64)),
    ("line", |at| Scalar::Integer(Beam::at(at.machine.cycle()).line.into())),
    ("dot", |at| Scalar::Integer(Beam::at(at.machine.cycle()).dot.into())),
    ("lag_frames", |at| Scalar::Integer(at.tracker.lag.missed as i64)),
    ("value", |at| Scalar::word(at.access.map_or(0, |access| access.value))),
    ("address", |at| Scalar::word(at.access.map_or(0, |access| access.address))),
];

/// What a name means wherever the CPU is.
#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Reading(Reading),
    CpuRegister(usize),
    Csr(u16),
    /// The indices of the globals that have this name.
    Globals(Vec<usize>),
    Constant(Operand),
}

/// A name, looked up as far as that can be done without a moment.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    text: Box<str>,
    /// Some function has a local of this name.
    may_be_local: bool,
    /// What it means unless the selected frame has such a local.
    global: Option<Meaning>,
    /// What it means unless any frame has.
    last_resort: Option<Meaning>,
}

/// The register with this full name, in any case, with or without the C header's `REG_`.
pub(crate) fn register_named(name: &str) -> Option<Instance> {
    let name = name.to_ascii_uppercase();
    instances().find(|register| register.to_string() == name.trim_start_matches("REG_"))
}

/// One of the debugger's own names, in the case that the manual has it in.
pub(super) fn debugger_name(name: &str) -> Option<Meaning> {
    let numbered =
        name.strip_prefix('x').and_then(|number| number.parse().ok()).filter(|&number| number < 32);
    let number =
        REGISTER_NAMES.iter().position(|&known| known == name).or(numbered).or((name == "fp").then_some(8));
    let reading =
        || READINGS.iter().find(|(known, _)| *known == name).map(|&(_, read)| Meaning::Reading(read));
    let csr = || CSR_NAMES.iter().find(|(_, known)| *known == name).map(|&(number, _)| Meaning::Csr(number));
    let register = || {
        let register = (name == name.to_ascii_uppercase()).then(|| register_named(name))??;
        Some(Meaning::Constant(Operand::Register(register, None)))
    };
    number.map(Meaning::CpuRegister).or_else(reading).or_else(csr).or_else(register)
}

pub(super) fn debugger_name_in_any_case(name: &str) -> Option<Meaning> {
    let others =
        || debugger_name(&name.to_ascii_lowercase()).or_else(|| debugger_name(&name.to_ascii_uppercase()));
    debugger_name(name).or_else(others)
}

/// A symbol with no debug information is a number if it has a number's size, or is a label in RAM.
pub(super) fn symbol_value(symbol: &SymbolEntry, program: &Program) -> Operand {
    let address = symbol.address;
    match symbol.size {
        _ if !program.lines_at(address).is_empty() => Operand::Code(address),
        bytes @ (1 | 2 | 4) => Operand::Memory { address, bytes, is_signed: bytes == 4 },
        0 if RAM.contains(address) => Operand::Memory { address, bytes: 4, is_signed: true },
        _ => Operand::Code(address),
    }
}

fn globals(name: &str, program: &Program, are_own: bool) -> Option<Meaning> {
    let info = program.debug_info();
    let found =
        Vec::from_iter(info.globals_named(name).filter(|&index| info.globals[index].is_own == are_own));
    (!found.is_empty()).then_some(Meaning::Globals(found))
}

fn constant(name: &str, program: &Program) -> Option<Meaning> {
    let value = match name {
        "false" | "null" | "nullptr" | "NULL" => Operand::Number(false.into()),
        "true" => Operand::Number(true.into()),
        _ => Operand::Enumerator {
            value: program.debug_info().types.enumerator(name)?,
            name: last_segment(name).into(),
        },
    };
    Some(Meaning::Constant(value))
}

impl Name {
    /// A name as it is usually typed. The program's own variables hide the debugger's names, which a
    /// `$` brings back.
    pub(super) fn bare(text: &str, program: &Program) -> Result<Self, ExpressionError> {
        if let Some(name) = text.strip_prefix('$') {
            return Self::fixed(text, debugger_name_in_any_case(name));
        }
        let mut name = Self::of_program(text, program);
        name.global = globals(text, program, true).or_else(|| debugger_name(text)).or(name.global);
        name.last_resort = name.last_resort.or_else(|| debugger_name_in_any_case(text));
        name.checked()
    }

    /// A name in single quotes, which is always the program's. A single letter is its code, as in C.
    pub(super) fn quoted(text: &str, program: &Program) -> Result<Self, ExpressionError> {
        match *text.as_bytes() {
            [letter] => {
                Self::fixed(text, Some(Meaning::Constant(Operand::Number(Scalar::Integer(letter.into())))))
            }
            _ => Self::of_program(text, program).checked(),
        }
    }

    /// A name where an address is expected, as in `[score + 4]`: a symbol stands for its address.
    pub(super) fn as_address(text: &str, is_quoted: bool, program: &Program) -> Option<Self> {
        let own = if is_quoted { None } else { debugger_name(text) };
        let symbol = || Some(Meaning::Constant(Operand::Code(program.symbol(text)?.address)));
        Self::fixed(text, own.or_else(symbol)).ok()
    }

    /// `value` or `address` at a breakpoint on an access, which no variable hides.
    pub(super) fn of_access(text: &str) -> Option<Self> {
        Self::fixed(text, debugger_name(text).filter(|_| matches!(text, "value" | "address"))).ok()
    }

    fn fixed(text: &str, global: Option<Meaning>) -> Result<Self, ExpressionError> {
        Self { text: text.into(), may_be_local: false, global, last_resort: None }.checked()
    }

    fn of_program(text: &str, program: &Program) -> Self {
        let symbol = || Some(Meaning::Constant(symbol_value(program.symbol(text)?, program)));
        Self {
            text: text.into(),
            may_be_local: program.debug_info().local_names.contains(text),
            global: globals(text, program, true).or_else(|| globals(text, program, false)).or_else(symbol),
            last_resort: constant(text, program),
        }
    }

    /// Whether a variable or a constant of the program may answer to `text`.
    pub(super) fn is_programs(text: &str, program: &Program) -> bool {
        let name = Self::of_program(text, program);
        name.may_be_local || matches!(name.global, Some(Meaning::Globals(_))) || name.last_resort.is_some()
    }

    fn checked(self) -> Result<Self, ExpressionError> {
        if self.may_be_local || self.global.is_some() || self.last_resort.is_some() {
            return Ok(self);
        }
        Err(ExpressionError::invalid(format!(
            "`{}` is no variable, register or symbol; check the name, or build with --debug if the compiler has left it out",
            self.text
        )))
    }

    pub(super) fn evaluate(&self, inspector: &Inspector) -> Result<Operand, ExpressionError> {
        let local = |frame: usize| inspector.local(frame, &self.text).map(Operand::Object);
        if self.may_be_local
            && let Some(found) = inspector.selected_frame().and_then(local)
        {
            return Ok(found);
        }
        if let Some(meaning) = &self.global {
            return self.value(meaning, inspector);
        }
        // A game's state is often a local of `main`, and the CPU is usually in something that it called.
        if self.may_be_local
            && let Some(found) = (0..inspector.stack().len()).find_map(local)
        {
            return Ok(found);
        }
        self.value(
            self.last_resort.as_ref().ok_or_else(|| ExpressionError::out_of_scope(&self.text))?,
            inspector,
        )
    }

    fn value(&self, meaning: &Meaning, inspector: &Inspector) -> Result<Operand, ExpressionError> {
        let machine = inspector.machine;
        let number = match meaning {
            Meaning::Constant(operand) => return Ok(operand.clone()),
            Meaning::Globals(indices) => return self.global_among(indices, inspector),
            Meaning::Reading(read) => read(inspector),
            Meaning::CpuRegister(number) => Scalar::word(machine.cpu().registers()[*number]),
            Meaning::Csr(number) => Scalar::word(machine.csr(*number).unwrap_or(0)),
        };
        inspector.has_read_machine.set(true);
        Ok(Operand::Number(number))
    }

    /// Of several globals with one name, it is the one whose whole path that is, or the only one in
    /// the selected frame's file.
    fn global_among(&self, indices: &[usize], inspector: &Inspector) -> Result<Operand, ExpressionError> {
        let all = Vec::from_iter(indices.iter().map(|&index| &inspector.info().globals[index]));
        let unit = if all.len() > 1 { inspector.selected_unit() } else { None };
        let near = Vec::from_iter(all.iter().filter(|global| Some(global.variable.unit.offset) == unit));
        let found = match (&all[..], &near[..]) {
            (&[only], _) | (_, &[&only]) => Some(only),
            _ => all.iter().copied().find(|global| *global.path == *self.text),
        };
        found.map(|global| Operand::Object(inspector.locate(&global.variable, None))).ok_or_else(|| {
            let paths = Vec::from_iter(all.iter().take(4).map(|global| format!("'{}'", global.path)));
            ExpressionError::unavailable(format!(
                "several variables are called `{}`; write {}",
                self.text,
                paths.join(" or ")
            ))
        })
    }
}
