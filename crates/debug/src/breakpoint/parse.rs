//! From a breakpoint's text to its definition.

use std::ops::{Range, RangeInclusive};

use slope7_machine::Machine;
use slope7_machine::ppu::Agent;
use slope7_regs::Irq;
use slope7_regs::memory::{self, PALETTE, RAM, REGISTERS, ROM, SPRITES, TILES, VRAM};
use slope7_regs::timing::{DOT_CYCLES, FRAME_LINES, LINE_CYCLES, LINE_DOTS};

use super::{Definition, Trigger};
use crate::Inspector;
use crate::expression::{Expression, Operand, Scalar, register_named};
use crate::tracker::Tracker;
use crate::variables::Selection;
use crate::{ExpressionError, Mistake, Program};

/// A breakpoint on a line with no code moves down this far at most.
const LINES_TO_TRY: u32 = 20;
const AGENTS: [(&str, Agent); 4] =
    [("cpu", Agent::Cpu), ("dma", Agent::Dma), ("hdma", Agent::Hdma(0)), ("blitter", Agent::Blitter)];
const REGIONS: [(&str, memory::Region); 5] =
    [("registers", REGISTERS), ("palette", PALETTE), ("sprites", SPRITES), ("vram", VRAM), ("tiles", TILES)];

type Parsed<T> = Result<T, ExpressionError>;

/// What comes before `keyword`, and what after it if it is there.
pub(super) fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let lower = text.to_ascii_lowercase();
    let stands_alone = |&(at, _): &(usize, &str)| {
        lower[..at].ends_with(char::is_whitespace)
            && !lower[at + keyword.len()..].starts_with(|c: char| c.is_alphanumeric() || "_.".contains(c))
    };
    match lower.match_indices(keyword).find(stands_alone) {
        Some((at, _)) => (text[..at].trim(), Some(text[at + keyword.len()..].trim())),
        None => (text, None),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

fn one_of<'a, T>(word: &str, choices: impl Iterator<Item = (&'a str, T)>) -> Parsed<T> {
    let (names, values): (Vec<_>, Vec<_>) = choices.unzip();
    let found = names.iter().zip(values).find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|(_, value)| value).ok_or_else(|| {
        ExpressionError::invalid(format!("`{word}` is not one of {}", names.join(", ").to_ascii_lowercase()))
    })
}

pub(super) fn definition(text: &str, program: &Program) -> Parsed<Definition> {
    let (text, condition) = split_at_word(text, "if");
    let (keyword, rest) =
        text.split_once(char::is_whitespace).map_or((text, ""), |(keyword, rest)| (keyword, rest.trim()));
    let trigger = match (&*keyword.to_ascii_lowercase(), rest) {
        ("", _) => {
            return Err(ExpressionError::invalid(
                "write a place such as main or game.c:42, or `write LAYER0_A`, `beam 100`, `interrupt`, `blit` or `warning`",
            ));
        }
        ("read", _) => access(rest, true, false, program)?,
        ("write", _) => access(rest, false, true, program)?,
        ("access", _) => access(rest, true, true, program)?,
        ("beam", _) => beam(rest)?,
        ("interrupt", "") => Trigger::Interrupt(Irq::all()),
        ("interrupt", _) => Trigger::Interrupt(
            words(rest).map(|word| one_of(word, Irq::all().iter_names())).collect::<Parsed<_>>()?,
        ),
        ("trap", "") => Trigger::Trap,
        ("blit", "") => Trigger::Blit,
        ("warning", "") => Trigger::Warning(None),
        ("warning", _) => {
            Trigger::Warning(Some(one_of(rest, Mistake::KINDS.into_iter().map(|kind| (kind, kind)))?))
        }
        ("at", _) => Trigger::Execute(code(rest, program)?),
        _ => Trigger::Execute(code(text, program)?),
    };
    let condition = condition.map(|text| self::condition(text, &trigger, program)).transpose()?;
    Ok(Definition { trigger, condition })
}

/// Looks at the program as it is before its first cycle, with the CPU at `pc`.
fn at_power_on<T>(program: &Program, pc: Option<u32>, look: impl FnOnce(&mut Inspector) -> T) -> T {
    let (mut machine, tracker) = (Machine::new(program.rom()), Tracker::default());
    pc.inspect(|&pc| machine.cpu_mut().set_pc(pc));
    let mut inspector = Inspector::new(program, &machine, &tracker);
    inspector.selection = if pc.is_some() { Selection::Own } else { Selection::NoFrame };
    look(&mut inspector)
}

/// A condition is tried once, so that a wrong field or type shows now and not at every hit.
fn condition(text: &str, trigger: &Trigger, program: &Program) -> Parsed<Expression> {
    let (condition, pc) = match trigger {
        Trigger::Access { .. } => (Expression::parse_for_access(text, program)?, None),
        Trigger::Execute(addresses) => (Expression::parse(text, program)?, addresses.first().copied()),
        _ => (Expression::parse(text, program)?, None),
    };
    match at_power_on(program, pc, |inspector| condition.scalar(inspector)) {
        Err(error) if error.is_invalid() => Err(error),
        _ => Ok(condition),
    }
}

/// The bytes of a variable or a part of one, or else the one byte at an address. They must never move.
fn fixed_addresses(text: &str, program: &Program) -> Parsed<Range<u32>> {
    let found = match Expression::parse_address(text, program)? {
        Expression::Number(number) => word(number).map(|address| address..address.saturating_add(1)),
        expression => at_power_on(program, None, |inspector| {
            let addresses = match expression.evaluate(inspector) {
                Err(error) if error.is_invalid() => return Err(error),
                Ok(variable @ Operand::Object(_)) => variable.addresses(inspector),
                value => value
                    .and_then(|it| it.scalar(inspector))
                    .ok()
                    .and_then(word)
                    .map(|it| it..it.saturating_add(1)),
            };
            Ok(addresses.filter(|_| !inspector.has_read_machine.get()))
        })?,
    };
    found.ok_or_else(|| {
        ExpressionError::invalid(format!(
            "`{}` has no fixed address; use a global, a number or a register's name, or set this while a local is in memory",
            text.trim()
        ))
    })
}

fn word(number: Scalar) -> Option<u32> {
    (i64::from(i32::MIN)..=u32::MAX.into()).contains(&number.integer()).then(|| number.integer() as u32)
}

fn address(text: &str, program: &Program) -> Parsed<u32> {
    Ok(fixed_addresses(text, program)?.start)
}

/// A breakpoint on an access to a variable, with the addresses that it has now in place of its name.
pub(super) fn with_current_addresses(text: &str, inspector: &Inspector) -> Option<String> {
    let (verb, rest) = text.trim().split_once(char::is_whitespace)?;
    ["read", "write", "access"].into_iter().find(|known| known.eq_ignore_ascii_case(verb))?;
    let (target, _) = split_at_word(split_at_word(rest, "if").0, "by");
    let Range { start, end } = inspector.addresses(&inspector.evaluate(target).ok()?)?;
    Some(format!("{verb} {start:#x}..{end:#x}{}", rest.trim_start().strip_prefix(target.trim())?))
}

fn code(text: &str, program: &Program) -> Parsed<Vec<u32>> {
    if let Some((file, line)) = text.rsplit_once(':')
        && let Ok(line) = line.trim().parse::<u32>()
    {
        let file = file.trim().replace('\\', "/");
        let mut starts = (line..line.saturating_add(LINES_TO_TRY))
            .map(|line| program.line_starts(file.trim_start_matches("./"), line));
        return starts.find(|starts| !starts.is_empty()).ok_or_else(|| {
            ExpressionError::invalid(format!("the ROM has no code for line {line} of {file}; check the name, and build with debug information"))
        });
    }
    let starts = match program.function_starts(text) {
        starts if starts.is_empty() || text.is_empty() => vec![address(text, program)?],
        starts => starts,
    };
    match starts.iter().find(|&&pc| pc % 4 != 0 || !(ROM.contains(pc) || RAM.contains(pc))) {
        Some(pc) => Err(ExpressionError::invalid(format!(
            "no instruction can lie at {pc:#010x}; give a multiple of 4 in ROM or RAM"
        ))),
        None => Ok(starts),
    }
}

fn access(text: &str, reads: bool, writes: bool, program: &Program) -> Parsed<Trigger> {
    let (target, agents) = split_at_word(text, "by");
    let agents =
        words(agents.unwrap_or("")).map(|word| one_of(word, AGENTS.into_iter())).collect::<Parsed<_>>()?;
    let addresses = addresses(target, program)?;
    if !memory::REGIONS
        .iter()
        .any(|region| region.base <= *addresses.end() && *addresses.start() < region.end())
    {
        return Err(ExpressionError::invalid(format!(
            "there is no memory at {:#010x}; give a full address, or a register's name",
            addresses.start()
        )));
    }
    Ok(Trigger::Access { addresses, reads, writes, agents })
}

fn addresses(text: &str, program: &Program) -> Parsed<RangeInclusive<u32>> {
    let register = register_named(text).map(|register| (REGISTERS.base + register.offset(), 4));
    let symbol = program.symbol(text).map(|symbol| (symbol.address, symbol.size));
    let region = one_of(text, REGIONS.into_iter()).ok().map(|region| (region.base, region.size));
    let named = if text == text.to_ascii_uppercase() { register.or(symbol) } else { symbol.or(register) };
    let (start, size) = match (named.or(region), text.split_once("..")) {
        (Some(named), _) => named,
        (None, None) => fixed_addresses(text, program).map(|bytes| (bytes.start, bytes.len() as u32))?,
        (None, Some((start, end))) => {
            let (start, end) = (address(start, program)?, address(end, program)?);
            let size = end.checked_sub(start).filter(|&size| size != 0);
            (
                start,
                size.ok_or_else(|| {
                    ExpressionError::invalid("a range's end, which is left out, must lie after its start")
                })?,
            )
        }
    };
    Ok(start..=start.saturating_add(size.max(1) - 1))
}

fn beam(text: &str) -> Parsed<Trigger> {
    let numbers: Vec<_> = words(text).map(|word| word.parse::<u64>().ok()).collect();
    match numbers[..] {
        [Some(line @ ..FRAME_LINES)] => Ok(Trigger::Beam(line * LINE_CYCLES)),
        [Some(line @ ..FRAME_LINES), Some(dot @ ..LINE_DOTS)] => {
            Ok(Trigger::Beam(line * LINE_CYCLES + dot * DOT_CYCLES))
        }
        _ => Err(ExpressionError::invalid(
            "write `beam LINE` or `beam LINE,DOT`, with a line from 0 to 261 and a dot from 0 to 340",
        )),
    }
}
