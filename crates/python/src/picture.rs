//! Pictures as the bytes of a NumPy array, and as PNG files.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::error::Result;

/// A copy of `rgba` without its alpha bytes.
pub fn to_rgb<'py>(py: Python<'py>, rgba: &[u8]) -> Result<Bound<'py, PyByteArray>> {
    Ok(PyByteArray::new_with(py, rgba.len() / 4 * 3, |rgb| {
        dispatch!(Level::new(), simd => drop_alpha(simd, rgba, rgb));
        Ok(())
    })?)
}

/// A pixel at a time, this would take a third as long as emulating the frame.
#[inline(always)]
fn drop_alpha<S: Simd>(simd: S, rgba: &[u8], rgb: &mut [u8]) {
    let order = u8x16::from_slice(simd, &[0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);
    let ((sources, source_rest), (targets, target_rest)) =
        (rgba.as_chunks::<16>(), rgb.as_chunks_mut::<12>());
    for (source, target) in sources.iter().zip(targets) {
        let packed: [u8; 16] = u8x16::from_slice(simd, source).swizzle_dyn_within_blocks(order).into();
        target.copy_from_slice(&packed[..12]);
    }
    for (source, target) in source_rest.as_chunks::<4>().0.iter().zip(target_rest.as_chunks_mut::<3>().0) {
        target.copy_from_slice(&source[..3]);
    }
}

/// Encodes rows of red, green and blue bytes.
#[pyfunction]
pub fn to_png(py: Python<'_>, rgb: &[u8], width: u32, height: u32) -> Result<Vec<u8>> {
    py.detach(|| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(rgb)?;
        writer.finish()?;
        Ok(file)
    })
}
