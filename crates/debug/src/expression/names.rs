//! What the names in an expression stand for.

use slope7_machine::cpu::{CSR_NAMES, REGISTER_NAMES};
use slope7_regs::{Instance, instances};

use super::{Expression, Moment, SyntaxError, extend};
use crate::Program;

type Reading = fn(&Moment) -> i64;

const READINGS: [(&str, Reading); 7] = [
    ("pc", |moment| extend(moment.machine.cpu().pc())),
    ("cycle", |moment| moment.machine.cycle() as i64),
    ("frame", |moment| moment.beam().frame as i64),
    ("line", |moment| moment.beam().line.into()),
    ("dot", |moment| moment.beam().dot.into()),
    ("value", |moment| moment.access.map_or(0, |access| extend(access.value))),
    ("address", |moment| moment.access.map_or(0, |access| extend(access.address))),
];

/// The register with this full name, in any case, with or without the C header's `REG_`.
pub(crate) fn register_named(name: &str) -> Option<Instance> {
    let name = name.to_ascii_uppercase();
    instances().find(|register| register.to_string() == name.trim_start_matches("REG_"))
}

/// The debugger's own names go first, then symbols, then the debugger's names in another case.
pub(super) fn resolve(name: &str, program: &Program) -> Result<Expression, SyntaxError> {
    let register = || machine_register(name);
    let symbol = || symbol(name, program).ok();
    let is_upper = name == name.to_ascii_uppercase();
    let found = cpu_name(name).or_else(|| is_upper.then(register)?).or_else(symbol);
    found.or_else(|| cpu_name(&name.to_ascii_lowercase())).or_else(register).ok_or_else(|| {
        SyntaxError::new(format!(
            "`{name}` is no register or symbol; use a name such as a0, LAYER0_A, BLIT_CTRL.FILL, line or value"
        ))
    })
}

pub(super) fn symbol(name: &str, program: &Program) -> Result<Expression, SyntaxError> {
    let symbol =
        program.symbol(name).ok_or_else(|| SyntaxError::new(format!("the ROM has no symbol `{name}`")))?;
    Ok(Expression::Number(extend(symbol.address)))
}

fn cpu_name(name: &str) -> Option<Expression> {
    let name = name.strip_prefix('$').unwrap_or(name);
    let numbered =
        name.strip_prefix('x').and_then(|number| number.parse().ok()).filter(|&number| number < 32);
    let number =
        REGISTER_NAMES.iter().position(|&known| known == name).or(numbered).or((name == "fp").then_some(8));
    let reading =
        READINGS.iter().find(|(known, _)| *known == name).map(|&(_, read)| Expression::Reading(read));
    let csr =
        || CSR_NAMES.iter().find(|(_, known)| *known == name).map(|&(number, _)| Expression::Csr(number));
    number.map(Expression::CpuRegister).or(reading).or_else(csr)
}

fn machine_register(name: &str) -> Option<Expression> {
    let Some((name, field)) = name.split_once('.') else {
        return Some(Expression::Register(register_named(name)?.offset(), None));
    };
    let found = register_named(name)?;
    let field = found.register.layout?.fields.iter().find(|known| known.name.eq_ignore_ascii_case(field))?;
    Some(Expression::Register(found.offset(), Some(*field)))
}
