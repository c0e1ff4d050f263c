//! From text to an [`Expression`].

use super::{Binary, Expression, SyntaxError, extend, names};
use crate::Program;

/// Together these bound the depth of parsing, evaluating and dropping.
const LONGEST: usize = 1000;
const DEEPEST: u32 = 32;

/// Each operator, how tightly it binds, and what it does. Bit operators bind tighter than
/// comparisons, as in Rust. Longer spellings come before their prefixes.
const OPERATORS: [(&str, u8, Binary); 18] = [
    ("||", 1, |a, b| (a != 0 || b != 0).into()),
    ("&&", 2, |a, b| (a != 0 && b != 0).into()),
    ("<<", 7, |a, b| a.wrapping_shl(b as u32)),
    (">>", 7, |a, b| a.wrapping_shr(b as u32)),
    ("==", 3, |a, b| (a == b).into()),
    ("!=", 3, |a, b| (a != b).into()),
    ("<=", 3, |a, b| (a <= b).into()),
    (">=", 3, |a, b| (a >= b).into()),
    ("<", 3, |a, b| (a < b).into()),
    (">", 3, |a, b| (a > b).into()),
    ("|", 4, |a, b| a | b),
    ("^", 5, |a, b| a ^ b),
    ("&", 6, |a, b| a & b),
    ("+", 8, i64::wrapping_add),
    ("-", 8, i64::wrapping_sub),
    ("*", 9, i64::wrapping_mul),
    ("/", 9, |a, b| a.checked_div(b).unwrap_or(0)),
    ("%", 9, |a, b| a.checked_rem(b).unwrap_or(0)),
];

type Unary = fn(i64) -> i64;
const PREFIXES: [(&str, Unary); 3] = [("-", i64::wrapping_neg), ("!", |a| (a == 0).into()), ("~", |a| !a)];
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

impl Expression {
    pub fn parse(text: &str, program: &Program) -> Result<Self, SyntaxError> {
        if text.len() > LONGEST {
            return Err(SyntaxError::new(format!("an expression may have {LONGEST} characters at most")));
        }
        let mut parser = Parser { rest: text.trim(), program };
        let expression = parser.binary(0, 0)?;
        match parser.rest {
            "" => Ok(expression),
            rest if rest.starts_with('=') => Err(SyntaxError::new("write `==` to compare")),
            _ => Err(parser.expected("an operator")),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    program: &'a Program,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expected(&self, what: &str) -> SyntaxError {
        SyntaxError::new(match self.rest {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at `{rest:.20}`"),
        })
    }

    fn binary(&mut self, looser: u8, depth: u32) -> Result<Expression, SyntaxError> {
        let mut left = self.operand(depth)?;
        while let Some(&(token, binding, operation)) =
            OPERATORS.iter().find(|(token, ..)| self.rest.starts_with(token))
            && binding > looser
        {
            self.eat(token);
            left = Expression::Binary(operation, Box::new([left, self.binary(binding, depth + 1)?]));
        }
        Ok(left)
    }

    fn enclosed(&mut self, close: &str, depth: u32) -> Result<Expression, SyntaxError> {
        let inner = self.binary(0, depth + 1)?;
        if self.eat(close) { Ok(inner) } else { Err(self.expected(&format!("`{close}`"))) }
    }

    fn operand(&mut self, depth: u32) -> Result<Expression, SyntaxError> {
        if depth > DEEPEST {
            return Err(SyntaxError::new(format!("an expression may be nested {DEEPEST} deep at most")));
        }
        if let Some(&(_, operation)) = PREFIXES.iter().find(|(token, _)| self.eat(token)) {
            return Ok(Expression::Unary(operation, self.operand(depth + 1)?.into()));
        }
        if let Some(&(_, bytes, is_signed)) = LOADS.iter().find(|(token, ..)| self.eat(token)) {
            return Ok(Expression::Memory { address: self.enclosed("]", depth)?.into(), bytes, is_signed });
        }
        if self.eat("(") {
            return self.enclosed(")", depth);
        }
        if self.eat("'") {
            let (name, rest) = self.rest.split_once('\'').ok_or_else(|| self.expected("a symbol and `'`"))?;
            self.rest = rest.trim_start();
            return names::symbol(name, self.program);
        }
        let is_in_word = |c: char| c.is_alphanumeric() || "_.:$".contains(c);
        let word = self.rest.split(|c| !is_in_word(c)).next().unwrap_or_default();
        self.eat(word);
        match word.chars().next() {
            None => Err(self.expected("a number or a name")),
            Some('0'..='9') => number(word).map(Expression::Number).ok_or_else(|| {
                SyntaxError::new(format!("`{word}` is no number; write one like 42, 0x2A, 0b101010 or 1.5"))
            }),
            Some(_) => names::resolve(word, self.program),
        }
    }
}

/// A number with a point is fixed-point.
fn number(word: &str) -> Option<i64> {
    let digits = word.replace('_', "").to_ascii_lowercase();
    for (prefix, radix) in [("0x", 16), ("0b", 2)] {
        if let Some(digits) = digits.strip_prefix(prefix) {
            let number = i64::from_str_radix(digits, radix).ok()?;
            return Some(u32::try_from(number).map_or(number, extend));
        }
    }
    digits.parse().ok().or_else(|| {
        digits.contains('.').then(|| Some((digits.parse::<f64>().ok()? * 65536.0).round() as i64))?
    })
}
