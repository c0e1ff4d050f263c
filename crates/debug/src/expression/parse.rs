//! From text to an [`Expression`].

use super::names::Name;
use super::scalar::{Binary, Unary};
use super::{Expression, ExpressionError, Scalar};
use crate::Program;

/// Together these bound the depth of parsing, evaluating and dropping.
const LONGEST: usize = 1000;
const DEEPEST: u32 = 32;

/// Each operator and how tightly it binds. Bit operators bind tighter than comparisons, as in Rust.
/// Longer spellings come before their prefixes.
const OPERATORS: [(&str, u8, Binary); 18] = [
    ("||", 1, Binary::Or),
    ("&&", 2, Binary::And),
    ("<<", 7, Binary::ShiftLeft),
    (">>", 7, Binary::ShiftRight),
    ("==", 3, Binary::Equal),
    ("!=", 3, Binary::NotEqual),
    ("<=", 3, Binary::LessOrEqual),
    (">=", 3, Binary::GreaterOrEqual),
    ("<", 3, Binary::Less),
    (">", 3, Binary::Greater),
    ("|", 4, Binary::BitOr),
    ("^", 5, Binary::BitXor),
    ("&", 6, Binary::BitAnd),
    ("+", 8, Binary::Add),
    ("-", 8, Binary::Subtract),
    ("*", 9, Binary::Multiply),
    ("/", 9, Binary::Divide),
    ("%", 9, Binary::Remainder),
];

const PREFIXES: [(&str, Unary); 3] = [("-", Unary::Negate), ("!", Unary::Not), ("~", Unary::Invert)];
/// How each kind of load opens, its size, and whether it is signed.
const LOADS: [(&str, u32, bool); 7] = [
    ("[", 4, true),
    ("i32[", 4, true),
    ("u32[", 4, false),
    ("i16[", 2, true),
    ("u16[", 2, false),
    ("i8[", 1, true),
    ("u8[", 1, false),
];

type Parsed = Result<Expression, ExpressionError>;

impl Expression {
    pub fn parse(text: &str, program: &Program) -> Parsed {
        Parser::new(text, program).whole()
    }

    /// Parses what should give an address, so that a symbol stands for its own.
    pub fn parse_address(text: &str, program: &Program) -> Parsed {
        Parser { wants_address: true, ..Parser::new(text, program) }.whole()
    }

    /// Parses the condition of a breakpoint on an access.
    pub fn parse_for_access(text: &str, program: &Program) -> Parsed {
        Parser { is_for_access: true, ..Parser::new(text, program) }.whole()
    }
}

struct Parser<'a> {
    rest: &'a str,
    program: &'a Program,
    /// It is inside `[…]`.
    wants_address: bool,
    is_for_access: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, program: &'a Program) -> Self {
        Self { rest: text.trim(), program, wants_address: false, is_for_access: false }
    }

    fn whole(mut self) -> Parsed {
        if self.rest.len() > LONGEST {
            return Err(ExpressionError::invalid(format!(
                "an expression may have {LONGEST} characters at most"
            )));
        }
        let expression = self.binary(0, 0)?;
        match self.rest {
            "" => Ok(expression),
            rest if rest.starts_with('=') => Err(ExpressionError::invalid("write `==` to compare")),
            _ => Err(self.expected("an operator")),
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn peek_word(&self, is_in_word: impl Fn(char) -> bool) -> &'a str {
        self.rest.split(|c| !is_in_word(c)).next().unwrap_or_default()
    }

    fn expected(&self, what: &str) -> ExpressionError {
        ExpressionError::invalid(match self.rest {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at `{rest:.20}`"),
        })
    }

    fn binary(&mut self, looser: u8, depth: u32) -> Parsed {
        let mut left = self.prefixed(depth)?;
        while let Some(&(token, binding, operator)) =
            OPERATORS.iter().find(|(token, ..)| self.rest.starts_with(token))
            && binding > looser
        {
            self.eat(token);
            left = Expression::Binary(operator, Box::new([left, self.binary(binding, depth + 1)?]));
        }
        Ok(left)
    }

    /// An expression up to `close`, in which symbols stand for their addresses or not.
    fn enclosed(&mut self, close: &str, wants_address: bool, depth: u32) -> Parsed {
        let outer = std::mem::replace(&mut self.wants_address, wants_address);
        let inner = self.binary(0, depth + 1)?;
        self.wants_address = outer;
        if self.eat(close) { Ok(inner) } else { Err(self.expected(&format!("`{close}`"))) }
    }

    fn prefixed(&mut self, depth: u32) -> Parsed {
        if depth > DEEPEST {
            return Err(ExpressionError::invalid(format!(
                "an expression may be nested {DEEPEST} deep at most"
            )));
        }
        if let Some(&(_, operator)) = PREFIXES.iter().find(|(token, _)| self.eat(token)) {
            return Ok(Expression::Unary(operator, self.prefixed(depth + 1)?.into()));
        }
        for (token, wrap) in [("*", Expression::Target as fn(_) -> _), ("&", Expression::AddressOf)] {
            if self.eat(token) {
                let outer = std::mem::replace(&mut self.wants_address, false);
                let operand = self.prefixed(depth + 1)?;
                self.wants_address = outer;
                return Ok(wrap(operand.into()));
            }
        }
        let operand = self.operand(depth)?;
        self.suffixes(operand, depth)
    }

    fn suffixes(&mut self, mut operand: Expression, depth: u32) -> Parsed {
        loop {
            if self.eat("[") {
                operand = Expression::Index(Box::new([operand, self.enclosed("]", false, depth)?]));
            } else if self.eat(".") || self.eat("->") {
                let name = self.peek_word(is_in_name);
                if name.is_empty() {
                    return Err(self.expected("a field's name"));
                }
                self.eat(name);
                // Rust's `.len()`.
                self.eat("()");
                operand = Expression::Field(operand.into(), name.into());
            } else {
                return Ok(operand);
            }
        }
    }

    fn operand(&mut self, depth: u32) -> Parsed {
        if let Some(&(_, bytes, is_signed)) = LOADS.iter().find(|(token, ..)| self.eat(token)) {
            return Ok(Expression::Memory {
                address: self.enclosed("]", true, depth)?.into(),
                bytes,
                is_signed,
            });
        }
        if self.eat("(") {
            return self.enclosed(")", self.wants_address, depth);
        }
        if self.eat("pixel(") {
            return Ok(Expression::Pixel(
                [self.enclosed(",", false, depth)?, self.enclosed(")", false, depth)?].into(),
            ));
        }
        if self.eat("rgb(") {
            let (red, green) = (self.enclosed(",", false, depth)?, self.enclosed(",", false, depth)?);
            return Ok(Expression::Rgb([red, green, self.enclosed(")", false, depth)?].into()));
        }
        if let Some(quoted) = self.rest.strip_prefix('\'') {
            let (name, rest) = quoted.split_once('\'').ok_or_else(|| self.expected("a name and `'`"))?;
            self.rest = rest.trim_start();
            return self.name(name, true);
        }
        let dotted = self.peek_word(|c| is_in_name(c) || ".:".contains(c));
        match dotted.chars().next() {
            None => Err(self.expected("a number or a name")),
            Some('0'..='9') => self.number(dotted),
            Some(_) => {
                // gcc calls a function's static `count.0`.
                let is_symbol = self.wants_address && self.program.symbol(dotted).is_some();
                let word = if is_symbol { dotted } else { self.peek_word(|c| is_in_name(c) || c == ':') };
                self.eat(word);
                self.name(word, false)
            }
        }
    }

    fn name(&mut self, text: &str, is_quoted: bool) -> Parsed {
        let has_suffix = self.rest.starts_with(['.', '[']) || self.rest.starts_with("->");
        let as_address = || {
            (self.wants_address && !has_suffix).then(|| Name::as_address(text, is_quoted, self.program))?
        };
        let of_access = || (self.is_for_access && !is_quoted).then(|| Name::of_access(text))?;
        let name = match of_access().or_else(as_address) {
            Some(name) => name,
            None if is_quoted => Name::quoted(text, self.program)?,
            None => Name::bare(text, self.program)?,
        };
        Ok(Expression::Name(name.into()))
    }

    /// A number with a point is fixed-point, and one with `°` or `deg` is an angle in 65536ths of a turn.
    fn number(&mut self, word: &str) -> Parsed {
        self.eat(word);
        let digits = word.replace('_', "").to_ascii_lowercase();
        let degrees = if self.eat("°") { Some(&*digits) } else { digits.strip_suffix("deg") };
        let number = match degrees {
            Some(degrees) => {
                degrees.parse::<f64>().ok().map(|it| Scalar::Integer((it * 65536.0 / 360.0).round() as i64))
            }
            None => plain_number(&digits),
        };
        number.map(Expression::Number).ok_or_else(|| {
            ExpressionError::invalid(format!(
                "`{word}` is no number; write one like 42, 0x2A, 0b101010 or 1.5"
            ))
        })
    }
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_$".contains(c)
}

fn plain_number(digits: &str) -> Option<Scalar> {
    for (prefix, radix) in [("0x", 16), ("0b", 2)] {
        if let Some(digits) = digits.strip_prefix(prefix) {
            let number = u64::from_str_radix(digits, radix).ok()?;
            return Some(u32::try_from(number).map_or(Scalar::Integer(number as i64), Scalar::word));
        }
    }
    match digits.contains('.') {
        true => digits.parse().ok().map(Scalar::Decimal),
        false => digits.parse::<u64>().ok().map(|number| Scalar::Integer(number as i64)),
    }
}
