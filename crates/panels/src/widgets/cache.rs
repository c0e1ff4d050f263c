//! Values and textures that are cached between repaints.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};

use egui::{Color32, ColorImage, TextureHandle, TextureId, TextureOptions, Ui};
use slope7_debug::views::Image;

use crate::theme;

/// A value that is recomputed only when its key changes.
pub struct Cached<T> {
    hasher: RandomState,
    entry: Option<(u64, T)>,
}

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self { hasher: RandomState::new(), entry: None }
    }
}

impl<T> Cached<T> {
    pub fn get(&mut self, key: impl Hash, make: impl FnOnce() -> T) -> &T {
        let key = self.hasher.hash_one(key);
        self.entry.take_if(|(known, _)| *known != key);
        &self.entry.get_or_insert_with(|| (key, make())).1
    }
}

/// A picture on the graphics adapter, made again only when its key changes. It repeats past its edges.
#[derive(Default)]
pub struct Texture {
    fresh: Cached<()>,
    handle: Option<TextureHandle>,
}

impl Texture {
    pub fn get(&mut self, ui: &Ui, key: impl Hash, make: impl FnOnce() -> Image) -> TextureId {
        self.fresh.get(key, || {
            let Image { width, height, pixels } = make();
            let pixels = pixels.into_iter().map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
            let image = ColorImage::new([width, height], pixels.collect());
            match &mut self.handle {
                Some(handle) => handle.set(image, TextureOptions::NEAREST_REPEAT),
                None => self.handle = Some(ui.load_texture("panel", image, TextureOptions::NEAREST_REPEAT)),
            }
        });
        self.handle.as_ref().map(TextureHandle::id).unwrap_or_default()
    }
}

/// Tells which of the values on show differ from what they were before the last step.
#[derive(Default)]
pub struct Changes {
    cycle: u64,
    before: HashMap<u32, u32>,
    now: HashMap<u32, u32>,
}

impl Changes {
    /// The colour for `value`, which `key` has in `cycle`.
    pub fn color(&mut self, cycle: u64, key: u32, value: u32) -> Color32 {
        if std::mem::replace(&mut self.cycle, cycle) != cycle {
            self.before = std::mem::take(&mut self.now);
        }
        self.now.insert(key, value);
        match self.before.get(&key) {
            Some(&before) if before != value => theme::ACCENT,
            _ if value == 0 => theme::QUIET,
            _ => theme::TEXT,
        }
    }
}
