//! Numbers from text, for `strtol`, `strtod` and `sscanf`.

use core::str::FromStr;

use crate::ctype::is_space;

/// A place in a C string. The length is never measured, since a number may start a long text.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: *const u8,
    /// How many more bytes may be taken.
    pub room: usize,
}

/// A whole number as it was written.
#[derive(Default)]
pub struct Integer {
    pub is_negative: bool,
    /// `None` if it is past 64 bits.
    pub magnitude: Option<u64>,
}

impl Cursor {
    pub fn new(at: *const u8) -> Self {
        Self { at, room: usize::MAX }
    }

    /// The next byte, or 0 at the end.
    pub unsafe fn peek(&self) -> u8 {
        if self.room == 0 { 0 } else { *self.at }
    }

    pub unsafe fn take_if(&mut self, is_wanted: impl Fn(&u8) -> bool) -> Option<u8> {
        let byte = Some(self.peek()).filter(|byte| *byte != 0 && is_wanted(byte))?;
        (self.at, self.room) = (self.at.add(1), self.room - 1);
        Some(byte)
    }

    pub unsafe fn take_one_of(&mut self, bytes: &[u8]) -> Option<u8> {
        self.take_if(|byte| bytes.iter().any(|wanted| wanted == byte))
    }

    pub unsafe fn take_while(&mut self, is_wanted: impl Fn(&u8) -> bool) -> &'static [u8] {
        let start = self.at;
        while self.take_if(&is_wanted).is_some() {}
        core::slice::from_raw_parts(start, self.at.offset_from_unsigned(start))
    }

    /// Takes all of a lower-case `word`, in either case, or nothing.
    unsafe fn take_word(&mut self, word: &[u8]) -> bool {
        let mut ahead = *self;
        let is_there =
            word.iter().all(|letter| ahead.take_if(|byte| byte.to_ascii_lowercase() == *letter).is_some());
        if is_there {
            *self = ahead;
        }
        is_there
    }

    /// Takes `0x`, if a digit follows.
    unsafe fn take_hexadecimal_prefix(&mut self) -> bool {
        let mut ahead = *self;
        ahead.take_word(b"0x") && ahead.peek().is_ascii_hexdigit() && self.take_word(b"0x")
    }

    /// A width or a precision in a format.
    pub unsafe fn count(&mut self) -> Option<usize> {
        let digits = self.take_while(u8::is_ascii_digit).iter().map(|digit| usize::from(digit - b'0'));
        digits.reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))
    }

    /// The size in bytes of the whole number that a format's `hh`, `l` and so on stand for, with the
    /// first of those letters.
    pub unsafe fn length_modifier(&mut self) -> (usize, u8) {
        match self.take_while(|byte| matches!(byte, b'h' | b'l' | b'j' | b'z' | b't' | b'L')) {
            [b'h', b'h'] => (1, b'h'),
            [b'h'] => (2, b'h'),
            [letter @ b'l', b'l'] | [letter @ (b'j' | b'L')] => (8, *letter),
            letters => (4, letters.first().copied().unwrap_or(0)),
        }
    }

    /// A whole number in `base`, where 0 lets its prefix tell. If there is none, the cursor stays.
    pub unsafe fn integer(&mut self, base: u32) -> Option<Integer> {
        let mut ahead = *self;
        ahead.take_while(is_space);
        let is_negative = ahead.take_one_of(b"+-") == Some(b'-');
        let base = match base {
            0 | 16 if ahead.take_hexadecimal_prefix() => 16,
            0 if ahead.peek() == b'0' => 8,
            0 => 10,
            2..=36 => base,
            _ => return None,
        };
        let value = |byte: &u8| char::from(*byte).to_digit(36).filter(|&value| value < base);
        let digits =
            Some(ahead.take_while(|byte| value(byte).is_some())).filter(|digits| !digits.is_empty())?;
        let append = |sum: u64, digit| sum.checked_mul(base.into())?.checked_add(value(digit)?.into());
        *self = ahead;
        Some(Integer { is_negative, magnitude: digits.iter().try_fold(0, append) })
    }

    /// A real number, and whether it was too large or too small for its type. If there is none, the cursor stays.
    pub unsafe fn real<T: Real>(&mut self) -> Option<(T, bool)> {
        let mut ahead = *self;
        ahead.take_while(is_space);
        let is_negative = ahead.take_one_of(b"+-") == Some(b'-');
        let is_hexadecimal = ahead.take_hexadecimal_prefix();
        let (start, is_digit) =
            (ahead.at, if is_hexadecimal { u8::is_ascii_hexdigit } else { u8::is_ascii_digit });
        let is_word = ahead.take_word(b"infinity") || ahead.take_word(b"inf") || ahead.take_word(b"nan");
        let (mut whole, mut fraction, mut power) = (&[][..], &[][..], 0);
        if !is_word {
            whole = ahead.take_while(is_digit);
            fraction = ahead.take_one_of(b".").map_or(&[], |_| ahead.take_while(is_digit));
            let mut exponent = ahead;
            if exponent.take_word(if is_hexadecimal { b"p" } else { b"e" })
                && !is_space(&exponent.peek())
                && let Some(Integer { is_negative, magnitude }) = exponent.integer(10)
            {
                power = magnitude.unwrap_or(u64::MAX).min(1 << 20) as i32 * if is_negative { -1 } else { 1 };
                ahead = exponent;
            }
        }
        let value: T = if is_hexadecimal {
            let digits = whole.iter().chain(fraction).filter_map(|digit| char::from(*digit).to_digit(16));
            let sum = digits.fold(0.0, |sum, digit| sum * 16.0 + f64::from(digit));
            T::from_double(libm::scalbn(sum, power - 4 * fraction.len() as i32))
        } else {
            let text = core::slice::from_raw_parts(start, ahead.at.offset_from_unsigned(start));
            core::str::from_utf8_unchecked(text).parse().ok()?
        };
        *self = ahead;
        let is_zero = whole.iter().chain(fraction).all(|&digit| digit == b'0');
        let is_out_of_range = !is_zero && (value.into().is_infinite() || value.into() == 0.0);
        Some((if is_negative { -value } else { value }, is_out_of_range))
    }
}

/// `float` or `double`.
pub trait Real: Copy + Default + FromStr + Into<f64> + core::ops::Neg<Output = Self> {
    fn from_double(value: f64) -> Self;
}

impl Real for f32 {
    fn from_double(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    fn from_double(value: f64) -> Self {
        value
    }
}
