//! What Slope7 programs link: start-up, fixed-point arithmetic, video memory, sprite sheets, levels,
//! Mode 7, HDMA, the blitter's shapes and meshes.
//!
//! ```no_run
//! use slope7_sdk::prelude::*;
//!
//! let screen = Screen::take();
//! screen.bitmap(0, 0);
//! palette::set(1, Color::hex(0xFF8030));
//! let mut tip = Point::new(128, 40);
//! loop {
//!     tip.x += Pad::one().x();
//!     let mut canvas = screen.canvas();
//!     canvas.clear(0);
//!     canvas.triangle([tip, Point::new(60, 180), Point::new(196, 180)], 1);
//!     screen.present();
//! }
//! ```
//!
//! A program starts with `#![no_std]`, `#![no_main]` and [`entry!`]. The arithmetic and the shapes
//! also run on a host, where they are tested; whatever touches the machine panics there.
#![no_std]
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod angle;
mod animation;
mod art;
#[cfg(feature = "c")]
mod c_api;
/// cbindgen:ignore
#[cfg(all(feature = "c", target_os = "none"))]
mod c_runtime;
mod check;
mod color;
pub mod console;
pub mod cpu;
#[cfg(all(feature = "critical-section", target_os = "none"))]
mod critical;
pub mod draw;
#[cfg(not(target_os = "none"))]
pub mod files;
mod fixed;
mod font;
mod geometry;
/// cbindgen:ignore
#[cfg(any(feature = "embedded-graphics", test))]
pub mod graphics;
pub mod hdma;
/// cbindgen:ignore
#[cfg(all(any(feature = "heap", feature = "c"), target_os = "none"))]
mod heap;
#[cfg(not(target_os = "none"))]
#[doc(hidden)]
pub mod host;
pub mod hw;
pub mod irq;
mod level;
mod mode7;
mod pad;
pub mod palette;
mod plane;
mod random;
mod scene;
mod screen;
mod sheet;
mod space;
mod sprite;
#[cfg(target_os = "none")]
mod start;
mod text;
pub mod video;

pub use angle::Angle;
pub use animation::{Animation, Animator};
pub use art::Art;
pub use check::Checks;
pub use color::Color;
pub use fixed::{Fixed, fx};
pub use geometry::{Point, Rect, Vec2};
pub use level::Level;
pub use mode7::{Camera, Fog, Matrix, Projected, View, far_to_near};
pub use pad::Pad;
pub use plane::Plane;
pub use random::Random;
pub use scene::{Camera3, Face, Mesh, Scene, Triangle};
pub use screen::Screen;
pub use sheet::{Flip, Sheet};
pub use slope7_regs as regs;
pub use space::{Matrix3, Transform, Vec3};
pub use sprite::Sprite;
pub use text::{Ink, Text};

/// The picture's width in pixels.
pub const WIDTH: i32 = regs::timing::WIDTH as i32;
/// The picture's height in pixels.
pub const HEIGHT: i32 = regs::timing::HEIGHT as i32;

/// Everything that most programs use.
pub mod prelude {
    pub use crate::draw::{
        BlitList, Canvas, Cells, Image, Mapping, Orientation, Paint, Polygons, Shapes, Target, Trapezoid,
        Upright, Vertex, Walls,
    };
    pub use crate::regs::{Blend, Bpp, Buttons, Irq, Outside, Sources, blit, display, layer};
    pub use crate::video::Memory;
    pub use crate::{
        Angle, Animation, Animator, Art, Camera, Camera3, Checks, Color, Face, Fixed, Flip, Fog, HEIGHT, Ink,
        Level, Matrix, Matrix3, Mesh, Pad, Plane, Point, Projected, Random, Rect, Scene, Screen, Sheet,
        Sprite, Text, Transform, Vec2, Vec3, View, WIDTH, console, cpu, entry, far_to_near, fx, hdma, hw,
        irq, palette, print, println, regs, video,
    };
    pub use core::fmt::Write as _;
}

/// Names the function that the program starts in. If it returns, the machine exits with 0.
///
/// Built for the host, as by `cargo run`, the program opens its project in the viewer instead.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[cfg_attr(not(test), unsafe(export_name = "main"))]
        #[allow(dead_code)]
        extern "C" fn slope7_entry() -> i32 {
            let _main: fn() = || $main();
            #[cfg(target_os = "none")]
            {
                _main();
                0
            }
            #[cfg(not(target_os = "none"))]
            $crate::host::run_in_viewer(option_env!("CARGO_MANIFEST_DIR").unwrap_or("."))
        }
    };
}
