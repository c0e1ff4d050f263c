//! pixman's 8-bit operations, where the library is installed.
#![allow(unsafe_code)] // pixman is a C library that is loaded at run time.

use std::ffi::c_void;
use std::ptr::null_mut;

use anyhow::Result;
use libloading::Library;

use crate::timing::Work;

const A8: u32 = 0x0801_8000;
const OPERATOR_SOURCE: u32 = 1;
const REPEAT_NORMAL: u32 = 1;
const SIDE: i32 = 256;

type Image = *mut c_void;
type Fill = unsafe extern "C" fn(*mut u32, i32, i32, i32, i32, i32, i32, u32) -> i32;
type Composite = unsafe extern "C" fn(u32, Image, Image, Image, i32, i32, i32, i32, i32, i32, i32, i32);

pub struct Pixman(Library);

impl Pixman {
    pub fn open() -> Result<Self> {
        // SAFETY: loading pixman only detects the CPU.
        Ok(Self(unsafe { Library::new("libpixman-1.so.0") }?))
    }

    pub fn fill(&self, width: i32, height: i32) -> Result<Work<'_>> {
        let mut target = vec![0_u32; (SIDE * SIDE / 4) as usize];
        // SAFETY: the signature is pixman's, and the rectangle lies inside `target`.
        let fill = *unsafe { self.0.get::<Fill>(b"pixman_fill") }?;
        Ok(Box::new(move || _ = unsafe { fill(target.as_mut_ptr(), SIDE / 4, 8, 0, 0, width, height, 7) }))
    }

    /// A copy from a 256×256 source, through the fixed-point matrix `[a, b, c, d]` if there is one.
    pub fn copy(&self, width: i32, height: i32, matrix: Option<[i32; 4]>) -> Result<Work<'_>> {
        // SAFETY: the signatures are pixman's. It allocates the images, which last until the process ends.
        unsafe {
            let create = self.0.get::<unsafe extern "C" fn(u32, i32, i32, *mut u32, i32) -> Image>(
                b"pixman_image_create_bits",
            )?;
            let (source, target) =
                (create(A8, SIDE, SIDE, null_mut(), 0), create(A8, SIDE, SIDE, null_mut(), 0));
            if let Some([a, b, c, d]) = matrix {
                let transform = self
                    .0
                    .get::<unsafe extern "C" fn(Image, &[i32; 9]) -> i32>(b"pixman_image_set_transform")?;
                transform(source, &[a, b, 0, c, d, 0, 0, 0, 1 << 16]);
                self.0.get::<unsafe extern "C" fn(Image, u32)>(b"pixman_image_set_repeat")?(
                    source,
                    REPEAT_NORMAL,
                );
            }
            let composite = *self.0.get::<Composite>(b"pixman_image_composite32")?;
            Ok(Box::new(move || {
                composite(OPERATOR_SOURCE, source, null_mut(), target, 0, 0, 0, 0, 0, 0, width, height)
            }))
        }
    }
}
