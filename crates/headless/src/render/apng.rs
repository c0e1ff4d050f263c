//! Animated PNG, put together from the data of plain PNG files. The `png` crate's own writer would
//! compress on one thread, and needs the number of frames before the run has shown it.

use std::io::{self, Seek, SeekFrom, Write};

use slope7_files::{AtomicFile, Kind};

use super::animation::Animation;
use crate::picture::{Effort, Picture};

/// The signature and the IHDR chunk.
const HEADER_BYTES: usize = 33;
/// Where IHDR has the width and the height.
const SIZE: std::ops::Range<usize> = 16..24;

pub struct Apng {
    file: AtomicFile,
    frames: u32,
    sequence: u32,
}

impl Animation for Apng {
    const KIND: Kind = Kind::Picture;
    const TICKS_PER_SECOND: u64 = 1000;
    const MIN_EVERY: u64 = 1;
    type Frame = Vec<u8>;

    fn start(file: AtomicFile, _scale: usize) -> io::Result<Self> {
        Ok(Self { file, frames: 0, sequence: 0 })
    }

    fn encode(picture: Picture, scale: usize) -> Vec<u8> {
        picture.scaled(scale).to_png(Effort::Quick)
    }

    fn append(&mut self, png: Vec<u8>, delay: u16) -> io::Result<()> {
        let (header, chunks) = png.split_at(HEADER_BYTES);
        if self.frames == 0 {
            self.file.write_all(header)?;
            self.write_frame_count()?;
        }
        let (offset, replace_whole_picture) = ([0; 8], [0; 2]);
        let timing = [delay, Self::TICKS_PER_SECOND as u16].map(u16::to_be_bytes);
        let number = self.next_number();
        self.write_chunk(
            b"fcTL",
            &[&number, &header[SIZE], &offset, timing.as_flattened(), &replace_whole_picture],
        )?;
        for data in image_data(chunks) {
            if self.frames == 0 {
                self.write_chunk(b"IDAT", &[data])?;
            } else {
                let number = self.next_number();
                self.write_chunk(b"fdAT", &[&number, data])?;
            }
        }
        self.frames += 1;
        Ok(())
    }

    fn finish(mut self) -> io::Result<AtomicFile> {
        self.write_chunk(b"IEND", &[])?;
        self.file.seek(SeekFrom::Start(HEADER_BYTES as u64))?;
        self.write_frame_count()?;
        Ok(self.file)
    }
}

impl Apng {
    fn next_number(&mut self) -> [u8; 4] {
        self.sequence += 1;
        (self.sequence - 1).to_be_bytes()
    }

    fn write_frame_count(&mut self) -> io::Result<()> {
        let loop_forever = [0; 4];
        self.write_chunk(b"acTL", &[&self.frames.to_be_bytes(), &loop_forever])
    }

    fn write_chunk(&mut self, kind: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        self.file.write_all(&(length as u32).to_be_bytes())?;
        let mut checksum = crc32fast::Hasher::new();
        for part in [&kind[..]].iter().chain(parts) {
            checksum.update(part);
            self.file.write_all(part)?;
        }
        self.file.write_all(&checksum.finalize().to_be_bytes())
    }
}

/// The contents of the IDAT chunks at the start of `chunks`.
fn image_data(mut chunks: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = chunks.split_first_chunk()?;
        let (data, rest) = rest.strip_prefix(b"IDAT")?.split_at(u32::from_be_bytes(*length) as usize);
        chunks = &rest[size_of::<u32>()..];
        Some(data)
    })
}
