//! Reading little-endian fields, for the formats that are parsed here. The libraries for BMP and
//! Aseprite files drop the palette indices, which are the point of reading them.

/// What is left to read of a file or a part of one.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub rest: &'a [u8],
    format: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], format: &'static str) -> Self {
        Self { rest: bytes, format }
    }

    pub fn damaged(&self, cause: impl std::fmt::Display) -> String {
        super::damaged(self.format, cause)
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.rest.split_off(..count).ok_or_else(|| self.damaged("its data ends early"))
    }

    /// A reader of the next `count` bytes.
    pub fn section(&mut self, count: usize) -> Result<Self, String> {
        Ok(Self { rest: self.bytes(count)?, ..*self })
    }

    pub fn skip(&mut self, count: usize) -> Result<&mut Self, String> {
        self.bytes(count)?;
        Ok(self)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        Ok(self.bytes(N)?.as_chunks().0[0])
    }

    pub fn u8(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, String> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }
}
