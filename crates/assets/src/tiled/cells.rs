//! Decoding the cells of a tile layer.

use std::io::Read;

use base64::Engine;

use super::model::{Data, Layer};
use crate::limits;

/// A rectangle of cells: a whole layer, or a chunk of an infinite one.
pub struct Patch {
    pub left: i64,
    pub top: i64,
    pub width: u32,
    pub height: u32,
    /// Global tile numbers with their flip bits, row by row; 0 is empty.
    pub gids: Vec<u32>,
}

impl Patch {
    /// Each cell's column, row and tile.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u32)> {
        let rows = (self.top..).zip(self.gids.chunks(self.width as usize));
        rows.flat_map(|(row, gids)| (self.left..).zip(gids).map(move |(column, &gid)| (column, row, gid)))
    }
}

/// The patches of `layer` that are not empty. `budget` is how many more cells the map may have.
pub fn decode(layer: &Layer, budget: &mut u64) -> Result<Vec<Patch>, String> {
    let whole = layer.data.as_ref().filter(|data| !matches!(data, Data::Text(text) if text.is_empty()));
    let whole = whole.map(|data| (0, 0, layer.width, layer.height, data));
    let chunks = layer.chunks.iter().map(|chunk| (chunk.x, chunk.y, chunk.width, chunk.height, &chunk.data));
    let mut patches = Vec::new();
    for (left, top, width, height, data) in whole.into_iter().chain(chunks) {
        let count = u64::from(width) * u64::from(height);
        *budget = budget
            .checked_sub(count)
            .ok_or_else(|| format!("the map is past the limit of {} cells; split it", limits::MAP_CELLS))?;
        let gids = match (data, layer.encoding.as_str()) {
            (Data::Numbers(gids), _) => gids.clone(),
            (Data::Text(text), "base64") => from_base64(text, &layer.compression, count)?,
            (Data::Text(text), "csv" | "") => from_csv(text)?,
            (_, other) => return Err(format!("the encoding {other:?} is unknown; save it as CSV or Base64")),
        };
        if gids.len() as u64 != count {
            let amount = if gids.len() as u64 > count { "more" } else { "fewer" };
            return Err(format!(
                "its data has {amount} than {width}×{height} cells; save it again from Tiled"
            ));
        }
        if gids.iter().any(|&gid| gid != 0) {
            patches.push(Patch { left: left.into(), top: top.into(), width, height, gids });
        }
    }
    Ok(patches)
}

fn from_csv(text: &str) -> Result<Vec<u32>, String> {
    let cells =
        text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|cell| !cell.is_empty());
    let not_a_number = |cell: &str| format!("\"{cell:.20}\" is not a tile number; save it again from Tiled");
    cells.map(|cell| cell.parse().map_err(|_| not_a_number(cell))).collect()
}

/// Unpacks at most one cell more than `count`, which is enough to tell that there are too many.
fn from_base64(text: &str, compression: &str, count: u64) -> Result<Vec<u32>, String> {
    let damaged =
        |cause: &dyn std::fmt::Display| format!("its data is damaged ({cause}); save it again from Tiled");
    let text: String = text.split_ascii_whitespace().collect();
    let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(|cause| damaged(&cause))?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?),
        other => return Err(format!("the compression {other:?} is unknown; use zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count + 1)).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    match bytes.as_chunks() {
        (gids, []) => Ok(gids.iter().map(|&gid| u32::from_le_bytes(gid)).collect()),
        _ => Err(damaged(&"it ends inside a cell")),
    }
}
