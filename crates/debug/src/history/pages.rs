//! Memory as compressed pages, which snapshots share while they do not change.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use lz4_flex::block::{compress, decompress_into};
use slope7_machine::CONSOLE_BYTES;
use slope7_regs::memory::{RAM, VIDEO};

const PAGE: usize = 4096;
/// What a page costs beside its bytes.
const OVERHEAD: usize = 80;

const SIZES: [usize; 3] = [RAM.size as usize, VIDEO.size as usize, CONSOLE_BYTES];

struct Page {
    packed: Box<[u8]>,
    total_bytes: Arc<AtomicUsize>,
}

impl Page {
    fn new(bytes: &[u8], total_bytes: &Arc<AtomicUsize>) -> Arc<Self> {
        // A copy leaves no hole behind in the heap, as shrinking would.
        let packed: Box<[u8]> = compress(bytes)[..].into();
        total_bytes.fetch_add(packed.len() + OVERHEAD, Relaxed);
        Arc::new(Self { packed, total_bytes: total_bytes.clone() })
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.total_bytes.fetch_sub(self.packed.len() + OVERHEAD, Relaxed);
    }
}

/// RAM, video memory and the console at one moment.
#[derive(Clone)]
pub(super) struct Pages(Box<[Arc<Page>]>);

/// Packs and unpacks only the pages that differ from those that it handled last.
pub(super) struct Packer {
    plain: Vec<u8>,
    pages: Pages,
    total_bytes: Arc<AtomicUsize>,
}

impl Packer {
    pub fn new() -> Self {
        let (plain, total_bytes) = (vec![0; SIZES.iter().sum()], Arc::default());
        let pages = Pages(vec![Page::new(&[0; PAGE], &total_bytes); plain.len() / PAGE].into());
        Self { plain, pages, total_bytes }
    }

    /// The bytes that all pages in use take.
    pub fn bytes(&self) -> usize {
        self.total_bytes.load(Relaxed)
    }

    /// Only the last part may be shorter than its full size.
    pub fn pack(&mut self, parts: [&[u8]; 3]) -> Pages {
        let fresh = parts.into_iter().flat_map(|part| part.chunks(PAGE));
        for ((fresh, plain), page) in fresh.zip(self.plain.chunks_mut(PAGE)).zip(&mut self.pages.0) {
            if *fresh != plain[..fresh.len()] {
                plain[..fresh.len()].copy_from_slice(fresh);
                *page = Page::new(plain, &self.total_bytes);
            }
        }
        self.pages.clone()
    }

    pub fn unpack(&mut self, pages: &Pages) -> [&[u8]; 3] {
        for ((wanted, plain), page) in pages.0.iter().zip(self.plain.chunks_mut(PAGE)).zip(&mut self.pages.0)
        {
            if !Arc::ptr_eq(wanted, page) {
                decompress_into(&wanted.packed, plain).expect("pages are packed by `Page::new`");
                *page = wanted.clone();
            }
        }
        let mut rest = &self.plain[..];
        SIZES.map(|size| rest.split_off(..size).expect("`plain` holds every part"))
    }
}
