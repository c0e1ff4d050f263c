//! The next frame, put together while this one is shown.

mod channels;
mod effects;

use crate::draw::{Image, Shapes, Target};
use crate::hdma::{Builder, Table};
use crate::regs::memory::{DISPLAY_REGISTERS, SPRITES};
use crate::regs::{LayerCtrl, Sources, display, layer};
use crate::video::{self, Memory};
use crate::{HEIGHT, Plane, Sprite, Text, Vec2, WIDTH, hw, irq};
use channels::Channels;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

const REGISTERS: usize = (DISPLAY_REGISTERS.end - DISPLAY_REGISTERS.start) as usize / 4;
const MAX_SPRITES: usize = SPRITES.size as usize / size_of::<Sprite>();
const MAX_UPLOADS: usize = 32;

/// The display, double-buffered. Nothing said to it shows until [`present`](Self::present), and then
/// all of it does in the same frame. Sprites are given anew for each frame; all else stays.
pub struct Screen {
    /// The display registers as last set, and which of them wait to be written.
    registers: [u32; REGISTERS],
    changed: [bool; REGISTERS],
    /// The registers that wait, so that `present` need not search.
    queue: [u8; REGISTERS],
    queued: usize,
    channels: Channels,
    sprites: [Sprite; MAX_SPRITES],
    sprite_count: usize,
    sprites_shown: usize,
    /// The transfers that wait for vblank: each one's address and data.
    uploads: [(u32, Option<&'static [u8]>); MAX_UPLOADS],
    upload_count: usize,
    /// The bitmap's layer, the page to draw in, and the page on show; no page has the address 0.
    bitmap_layer: u32,
    pages: [u32; 2],
    horizon: i32,
    only_above: Sources,
    only_below: Sources,
}

// All zeros, so that it takes no room in the ROM.
// SAFETY: every field is made of integers, booleans and optional references.
static mut SCREEN: Screen = unsafe { core::mem::zeroed() };

impl Screen {
    /// The one screen. A second call panics.
    #[track_caller]
    pub fn take() -> &'static mut Self {
        static TAKEN: AtomicBool = AtomicBool::new(false);
        irq::masked(|| {
            assert!(!TAKEN.load(Relaxed), "Screen::take was called twice; pass the screen around instead");
            TAKEN.store(true, Relaxed);
        });
        // SAFETY: only the first call gets here.
        unsafe { Self::steal() }
    }

    /// # Safety
    ///
    /// No other reference to the screen may be in use.
    #[inline(always)]
    pub(crate) unsafe fn steal() -> &'static mut Self {
        let screen = &raw mut SCREEN;
        // SAFETY: the caller's promise.
        unsafe { &mut *screen }
    }

    /// Sets a display register, given by its offset.
    #[track_caller]
    pub fn set(&mut self, register: u32, value: u32) {
        assert!(DISPLAY_REGISTERS.contains(&register), "not a display register; use hw::write");
        let index = index_of(register);
        self.registers[index] = value;
        if !core::mem::replace(&mut self.changed[index], true) {
            self.queue[self.queued] = index as u8;
            self.queued += 1;
        }
    }

    /// Says what is on the main screen. Layers and sprites join it by themselves when they are set.
    pub fn show(&mut self, sources: Sources) {
        self.set(display::MAIN, sources.bits());
    }

    /// What is on the main screen.
    pub fn shown(&self) -> Sources {
        Sources::from_bits_retain(self.registers[index_of(display::MAIN)])
    }

    /// Shows `plane` on layer 0, 1, 2 or 3.
    #[track_caller]
    pub fn layer(&mut self, number: u32, plane: Plane) {
        assert!(number < 2 || plane.ctrl & LayerCtrl::MATRIX.bits() == 0, "only layers 0 and 1 have Mode 7");
        self.set_layer(number, plane.registers());
        self.show(self.shown() | source(number));
    }

    /// Puts `corner` of a layer's plane at the top left of the picture.
    #[track_caller]
    pub fn scroll(&mut self, number: u32, corner: Vec2) {
        self.set_layer(number, [(layer::SCROLL_X, corner.x.bits()), (layer::SCROLL_Y, corner.y.bits())]);
    }

    #[track_caller]
    fn set_layer(&mut self, number: u32, registers: impl IntoIterator<Item = (u32, u32)>) {
        assert!(number < layer::BLOCK.count, "layers are numbered 0 to 3");
        registers.into_iter().for_each(|(register, value)| self.set(layer::at(number, register), value));
    }

    /// Shows a picture-sized bitmap on a layer, for the blitter to draw in through
    /// [`canvas`](Self::canvas). Its two pages take 112 KiB of VRAM. Index 0 is transparent, and the
    /// others show the palette's first 256 entries.
    #[track_caller]
    pub fn bitmap(&mut self, number: u32, depth: u32) {
        for _ in 0..2 {
            self.pages = [Memory::Vram.alloc((WIDTH * HEIGHT) as u32), self.pages[0]];
            self.canvas().clear(0);
        }
        self.bitmap_layer = number;
        self.layer(number, Plane::bitmap(self.pages[0], 256, 256, crate::regs::Bpp::Eight).depth(depth));
    }

    /// The page of the bitmap that the next frame will show. It still holds the frame before last.
    #[track_caller]
    #[inline]
    pub fn canvas(&self) -> Target {
        assert!(self.pages[0] != 0, "there is no canvas until Screen::bitmap is called");
        Image::at(self.pages[0], WIDTH, HEIGHT).target()
    }

    /// Shows a grid of text on layer 3, in front of everything.
    #[track_caller]
    pub fn text(&mut self) -> Text {
        let text = Text::new();
        self.layer(3, text.plane());
        text
    }

    /// Adds a sprite to the next frame, behind those added before it. Any past the 128th are dropped.
    pub fn sprite(&mut self, sprite: Sprite) {
        if let Some(entry) = self.sprites.get_mut(self.sprite_count) {
            *entry = sprite;
            self.sprite_count += 1;
        }
    }

    /// Copies `data` into video memory as the next frame is presented, so that the picture does not
    /// tear. If too many copies wait, it is made at once.
    pub(crate) fn upload(&mut self, address: u32, data: &'static [u8]) {
        match self.uploads.get_mut(self.upload_count) {
            Some(entry) => (*entry, self.upload_count) = ((address, Some(data)), self.upload_count + 1),
            None => video::upload(address, data),
        }
    }

    /// Starts a new table for `target`, in place of any that it has. The target is a display
    /// register's offset, or an address in the palette or sprite table. There are eight tables, and
    /// each has room for eight words on every line.
    #[track_caller]
    pub fn hdma<const N: usize>(&mut self, target: u32) -> Table<'_, N> {
        Table(self.builder(target, N))
    }

    #[track_caller]
    pub(crate) fn builder(&mut self, target: u32, record_words: usize) -> Builder<'_> {
        self.channels.rebuild(target, record_words)
    }

    /// Drops the table for `target`. The registers keep the last values that it wrote.
    pub fn stop_hdma(&mut self, target: u32) {
        self.channels.stop(target);
    }

    /// Sleeps until the blitter is done and vblank starts, then shows the new bitmap, tables, sprites
    /// and registers together.
    pub fn present(&mut self) {
        if self.sprite_count > 0 && self.sprites_shown == 0 {
            self.show(self.shown() | Sources::SPRITES);
        }
        if self.pages[0] != 0 {
            self.set_layer(self.bitmap_layer, [(layer::MAP, self.pages[0])]);
            self.pages.reverse();
        }
        self.split_at_horizon();
        let entries = self.sprite_count.max(self.sprites_shown);
        self.sprites[self.sprite_count..entries].fill(Sprite::default());

        irq::wait_for_blitter();
        irq::wait_for_vblank();

        self.channels.present();
        for &index in &self.queue[..core::mem::take(&mut self.queued)] {
            self.changed[usize::from(index)] = false;
            hw::write(DISPLAY_REGISTERS.start + 4 * u32::from(index), self.registers[usize::from(index)]);
        }
        video::upload(SPRITES.base, &self.sprites[..entries]);
        for &(address, data) in &self.uploads[..core::mem::take(&mut self.upload_count)] {
            video::upload(address, data.unwrap_or_default());
        }
        self.sprites_shown = core::mem::take(&mut self.sprite_count);
    }
}

const fn index_of(register: u32) -> usize {
    (register - DISPLAY_REGISTERS.start) as usize / 4
}

const fn source(layer: u32) -> Sources {
    Sources::from_bits_retain(1 << layer)
}
