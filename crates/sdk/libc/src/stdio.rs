//! `<stdio.h>`. Every stream is the console, which has no input.

use slope7_regs::memory::REGISTERS;
use slope7_regs::system::CONSOLE;

use crate::bytes;
use crate::errno::{ENOENT, ERRNO, ESPIPE, fail, strerror};
use crate::printf::format;
use crate::variadic::Arguments;

const EOF: i32 = -1;

type File = *const u8;

macro_rules! streams {
    ($($name:ident)*) => { $(#[unsafe(no_mangle)] static $name: &u8 = &0;)* };
}
streams!(stdin stdout stderr);

unsafe fn print(text: &[u8]) {
    text.iter().for_each(|&byte| ((REGISTERS.base + CONSOLE) as *mut u32).write_volatile(byte.into()));
}

/// Defines functions that ignore their arguments and always give the same result.
macro_rules! constant {
    ($($($name:ident)* => $result:expr;)*) => { export! { $($(fn $name() -> i32 { $result })*)* } };
}

constant! {
    fflush setbuf setvbuf fclose ferror clearerr rewind fgets fread => 0;
    feof => 1;
    getchar getc fgetc scanf fscanf => EOF;
    fopen => fail(ENOENT, 0);
    remove => fail(ENOENT, -1);
    fseek ftell => fail(ESPIPE, -1);
}

export! {
    fn putchar(character: i32) -> i32 {
        print(&[character as u8]);
        character & 0xFF
    }

    fn putc(character: i32, _: File) -> i32 { putchar(character) }
    fn fputc(character: i32, _: File) -> i32 { putchar(character) }

    fn fputs(text: *const u8, _: File) -> i32 {
        print(bytes(text));
        0
    }

    fn puts(text: *const u8) -> i32 {
        print(bytes(text));
        print(b"\n");
        0
    }

    fn fwrite(from: *const u8, size: usize, count: usize, _: File) -> usize {
        if size == 0 || count == 0 {
            return 0;
        }
        print(core::slice::from_raw_parts(from, size * count));
        count
    }

    fn perror(prefix: *const u8) {
        if !prefix.is_null() && *prefix != 0 {
            print(bytes(prefix));
            print(b": ");
        }
        puts(strerror(ERRNO));
    }

    fn vprintf(text: *const u8, arguments: Arguments) -> usize {
        format(&mut |part| print(part), text, arguments)
    }

    fn vfprintf(_: File, text: *const u8, arguments: Arguments) -> usize { vprintf(text, arguments) }
    fn vsprintf(to: *mut u8, text: *const u8, arguments: Arguments) -> usize { vsnprintf(to, usize::MAX, text, arguments) }

    fn vsnprintf(to: *mut u8, size: usize, text: *const u8, arguments: Arguments) -> usize {
        let mut used = 0;
        let mut append = |part: &[u8]| {
            for &byte in part.iter().take(size.saturating_sub(used + 1)) {
                to.add(used).write(byte);
                used += 1;
            }
        };
        let length = format(&mut append, text, arguments);
        if size > 0 {
            to.add(used).write(0);
        }
        length
    }
}
