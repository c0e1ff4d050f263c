//! The formats of `printf`. The digits of real numbers come from Rust's own, exact, formatting.

use core::fmt::Write;

use crate::bytes_up_to;
use crate::parse::Cursor;
use crate::scanf::store_integer;
use crate::variadic::Arguments;

/// Digits past this many after the point are printed as 0.
const MOST_PRECISION: usize = 180;

/// What stands between `%` and the conversion's letter.
#[derive(Default)]
struct Field {
    left: bool,
    zeros: bool,
    alternate: bool,
    /// What marks a number that is not negative.
    plus: &'static [u8],
    width: usize,
    precision: Option<usize>,
}

struct Output<'a> {
    write: &'a mut dyn FnMut(&[u8]),
    length: usize,
}

/// Room for the largest `double` with the most digits.
struct Digits {
    bytes: [u8; 312 + MOST_PRECISION],
    length: usize,
}

/// Formats `text` through `write`, and returns the length.
#[inline(never)]
pub unsafe fn format(write: &mut dyn FnMut(&[u8]), text: *const u8, mut arguments: Arguments) -> usize {
    let (mut out, mut text) = (Output { write, length: 0 }, Cursor::new(text));
    loop {
        out.put(text.take_while(|&byte| byte != b'%'));
        if text.take_one_of(b"%").is_none() {
            return out.length;
        }
        let mut field = Field::read(&mut text, &mut arguments);
        let (size, modifier) = text.length_modifier();
        match text.take_if(|_| true).unwrap_or(b'%') {
            letter @ (b'd' | b'i' | b'u' | b'o' | b'x' | b'X') => {
                let value = if size == 8 { arguments.next() } else { u64::from(arguments.next::<u32>()) };
                out.integer(field, letter, value, size);
            }
            b'p' => out.integer(Field { alternate: true, ..field }, b'x', arguments.next::<u32>().into(), 4),
            letter @ (b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A') => {
                let value = if modifier == b'L' { __trunctfdf2(arguments.next()) } else { arguments.next() };
                out.real(field, letter, value);
            }
            b'c' => out.text(field, &[arguments.next::<u32>() as u8]),
            b's' => {
                let string = arguments.next::<*const u8>();
                let string = if string.is_null() { c"(null)".as_ptr().cast() } else { string };
                let most = field.precision.take().unwrap_or(usize::MAX);
                out.text(field, bytes_up_to(string, most));
            }
            b'n' => store_integer(arguments.next(), size, out.length as u64),
            other => out.put(&[other]),
        }
    }
}

unsafe extern "C" {
    /// A `long double` is passed by its address.
    fn __trunctfdf2(value: *const u8) -> f64;
}

impl Field {
    unsafe fn read(text: &mut Cursor, arguments: &mut Arguments) -> Self {
        let mut field = Self::default();
        while let Some(flag) = text.take_if(|byte| matches!(byte, b'-' | b'0' | b'#' | b'+' | b' ')) {
            match flag {
                b'-' => field.left = true,
                b'0' => field.zeros = true,
                b'#' => field.alternate = true,
                b'+' => field.plus = b"+",
                _ if field.plus.is_empty() => field.plus = b" ",
                _ => {}
            }
        }
        let mut number = |text: &mut Cursor| match text.take_one_of(b"*") {
            Some(_) => arguments.next::<i32>(),
            None => text.count().unwrap_or(0).min(i32::MAX as usize) as i32,
        };
        let width = number(text);
        (field.width, field.left) = (width.unsigned_abs() as usize, field.left || width < 0);
        field.precision = text.take_one_of(b".").and_then(|_| usize::try_from(number(text)).ok());
        field
    }
}

impl Output<'_> {
    fn put(&mut self, bytes: &[u8]) {
        self.length += bytes.len();
        (self.write)(bytes);
    }

    fn repeat(&mut self, byte: u8, count: usize) {
        (0..count).for_each(|_| self.put(&[byte]));
    }

    /// Pads a field that is a `prefix` and then `parts`, each some zeros and some text.
    #[inline(never)]
    fn padded(&mut self, field: &Field, prefix: [&[u8]; 2], parts: [(usize, &[u8]); 2]) {
        let length = prefix[0].len()
            + prefix[1].len()
            + parts.iter().map(|(zeros, text)| zeros + text.len()).sum::<usize>();
        let padding = field.width.saturating_sub(length);
        self.repeat(b' ', if field.left || field.zeros { 0 } else { padding });
        prefix.iter().for_each(|text| self.put(text));
        self.repeat(b'0', if field.zeros && !field.left { padding } else { 0 });
        for (zeros, text) in parts {
            self.repeat(b'0', zeros);
            self.put(text);
        }
        self.repeat(b' ', if field.left { padding } else { 0 });
    }

    fn text(&mut self, field: Field, text: &[u8]) {
        self.padded(&Field { zeros: false, ..field }, [b""; 2], [(0, text), (0, b"")]);
    }

    fn integer(&mut self, mut field: Field, letter: u8, bits: u64, size: usize) {
        let unused_bits = 64 - 8 * size as u32;
        let signed = (bits << unused_bits) as i64 >> unused_bits;
        let (mut value, prefix): (u64, &[u8]) = match letter {
            b'd' | b'i' => (signed.unsigned_abs(), if signed < 0 { b"-" } else { field.plus }),
            b'x' if field.alternate && signed != 0 => (bits << unused_bits >> unused_bits, b"0x"),
            b'X' if field.alternate && signed != 0 => (bits << unused_bits >> unused_bits, b"0X"),
            _ => (bits << unused_bits >> unused_bits, b""),
        };
        let (base, ten) = match letter {
            b'o' => (8, 0),
            b'x' => (16, b'a'),
            b'X' => (16, b'A'),
            _ => (10, 0),
        };
        let (mut buffer, mut start) = ([0; 22], 22);
        while value != 0 && start > 0 {
            // Dividing 64 bits takes a call.
            let rest = u32::try_from(value)
                .map_or_else(|_| value / u64::from(base), |small| u64::from(small / base));
            let digit = (value - rest * u64::from(base)) as u8;
            (value, start) = (rest, start - 1);
            buffer[start] = if digit < 10 { b'0' + digit } else { ten + digit - 10 };
        }
        let digits = &buffer[start..];
        let zeros = field.precision.unwrap_or(1).saturating_sub(digits.len());
        field.zeros &= field.precision.is_none();
        self.padded(
            &field,
            [prefix, b""],
            [(zeros.max((field.alternate && base == 8).into()), digits), (0, b"")],
        );
    }

    #[inline(never)]
    fn real(&mut self, mut field: Field, letter: u8, value: f64) {
        let sign = if value.is_sign_negative() { b"-" } else { field.plus };
        let (mut digits, mut suffix) = (Digits::new(), Digits::new());
        let (style, value) = (letter.to_ascii_lowercase(), value.abs());
        let (mut prefix, mut precision): (&[u8], _) = (b"", field.precision.unwrap_or(6));
        let mut exponent = None;
        if !value.is_finite() {
            _ = digits.write_str(if value.is_nan() { "nan" } else { "inf" });
            (field.zeros, field.alternate, precision) = (false, false, 0);
        } else if style == b'a' {
            prefix = if letter == b'a' { b"0x" } else { b"0X" };
            _ = write!(suffix, "p{:+}", digits.hexadecimal(value, field.precision));
        } else if style == b'f' {
            digits.fixed(value, precision);
        } else {
            precision = if style == b'g' { precision.max(1) - 1 } else { precision };
            let power = digits.scientific(value, precision);
            if style == b'g' && (-4..=precision as i32).contains(&power) {
                precision = (precision as i32 - power) as usize;
                digits.fixed(value, precision);
            } else {
                exponent = Some(power);
            }
        }
        if let Some(exponent) = exponent {
            _ = write!(suffix, "e{exponent:+03}");
        }
        let is_shortened = match style {
            b'g' => !field.alternate,
            b'a' => field.precision.is_none(),
            _ => false,
        };
        let mut zeros = 0;
        if is_shortened {
            digits.drop_trailing_zeros();
        } else {
            zeros = precision.saturating_sub(if style == b'a' { 13 } else { MOST_PRECISION });
        }
        if field.alternate && !digits.text().contains(&b'.') {
            _ = digits.write_str(".");
        }
        if letter != style {
            digits.text().make_ascii_uppercase();
            suffix.text().make_ascii_uppercase();
        }
        self.padded(&field, [sign, prefix], [(0, digits.text()), (zeros, suffix.text())]);
    }
}

impl Digits {
    fn new() -> Self {
        Self { bytes: [0; _], length: 0 }
    }

    fn text(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.length]
    }

    fn fixed(&mut self, value: f64, precision: usize) {
        self.length = 0;
        _ = write!(self, "{value:.*}", precision.min(MOST_PRECISION));
    }

    /// Writes the significand, and returns the power of ten.
    fn scientific(&mut self, value: f64, precision: usize) -> i32 {
        _ = write!(self, "{value:.*e}", precision.min(MOST_PRECISION));
        let end = self.text().iter().position(|&byte| byte == b'e').unwrap_or(0);
        let power = &self.text()[end..];
        let size = power
            .iter()
            .filter(|byte| byte.is_ascii_digit())
            .fold(0, |sum, digit| sum * 10 + i32::from(digit - b'0'));
        let power = if power.contains(&b'-') { -size } else { size };
        self.length = end;
        power
    }

    /// Writes the significand, and returns the power of two.
    fn hexadecimal(&mut self, value: f64, precision: Option<usize>) -> i32 {
        let (biased, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
        let significand = u64::from(biased != 0) << 52 | fraction;
        let places = precision.unwrap_or(13).min(13);
        let dropped_bits = 52 - 4 * places;
        // Rounds half to even.
        let bias = ((1u64 << dropped_bits >> 1) + (significand >> dropped_bits & 1)).saturating_sub(1);
        let rounded = (significand + bias) >> dropped_bits;
        _ = write!(self, "{:x}", rounded >> (4 * places));
        if places > 0 {
            _ = write!(self, ".{:0places$x}", rounded & ((1 << (4 * places)) - 1));
        }
        if significand == 0 { 0 } else { biased.max(1) - 1023 }
    }

    fn drop_trailing_zeros(&mut self) {
        if self.text().contains(&b'.') {
            self.length -= self.text().iter().rev().take_while(|&&byte| byte == b'0').count();
            self.length -= usize::from(self.text().ends_with(b"."));
        }
    }
}

impl Write for Digits {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        let room = self.bytes.get_mut(self.length..self.length + text.len()).ok_or(core::fmt::Error)?;
        room.copy_from_slice(text.as_bytes());
        self.length += text.len();
        Ok(())
    }
}
