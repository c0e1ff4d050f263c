//! Rust's kinds of value, for the debugger. `cargo xtask gdb --fixture` builds values.elf from it.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::{boxed::Box, string::String, vec, vec::Vec};
use core::alloc::{GlobalAlloc, Layout};
use core::cell::{Cell, RefCell};
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[derive(Clone, Copy)]
enum Facing {
    Left = 2,
    Right = 7,
}

enum Shape {
    Empty,
    Circle(i16),
    Box { width: u8, height: u8 },
}

struct Hero {
    x: i32,
    facing: Facing,
    pair: (u8, bool),
    letter: char,
}

static SCORE: AtomicU32 = AtomicU32::new(120);
static NEXT_FREE: AtomicU32 = AtomicU32::new(0x8008_0000);

#[inline(never)]
fn total(numbers: &[i16], hero: &mut Hero) -> i32 {
    let mut sum = 0;
    for &number in numbers {
        sum += i32::from(number);
    }
    hero.x += 1; // total: move
    sum
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut hero = Hero { x: -5, facing: Facing::Right, pair: (3, true), letter: 'é' };
    let numbers: Vec<i16> = vec![10, -20, 30];
    let shapes = [Shape::Empty, Shape::Circle(-9), Shape::Box { width: 4, height: 6 }];
    let (found, missing): (Option<u32>, Option<&Hero>) = (Some(41), None);
    let (title, name) = ("Slope\u{1b}7", String::from("Ida"));
    let (boxed, cell) = (Box::new(Facing::Left), RefCell::new((Cell::new(8_u8), 1.5_f32)));
    let shadowed = 1_u8;
    black_box(&shadowed);
    let shadowed = 2_u64;
    loop {
        black_box((&shapes, &found, &missing, &title, &name, &boxed, &cell, &shadowed));
        let sum = total(&numbers, &mut hero);
        SCORE.store(SCORE.load(Relaxed) + sum as u32, Relaxed);
    }
}

struct Bump;

// SAFETY: no block is given out twice, and the program asks for little.
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = NEXT_FREE.load(Relaxed);
        NEXT_FREE.store(block + layout.size().next_multiple_of(8) as u32, Relaxed);
        block as *mut u8
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: Bump = Bump;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

core::arch::global_asm!(".section .text.start, \"ax\"", ".globl _start", "_start: li sp, 0x80100000", "call main");
