//! `<errno.h>`

pub const ENOENT: i32 = 2;
pub const ENOMEM: i32 = 12;
pub const EINVAL: i32 = 22;
pub const ESPIPE: i32 = 29;
pub const EDOM: i32 = 33;
pub const ERANGE: i32 = 34;

#[unsafe(export_name = "errno")]
pub static mut ERRNO: i32 = 0;

/// Sets `errno`, and passes on the failed call's `result`.
pub unsafe fn fail<T>(number: i32, result: T) -> T {
    ERRNO = number;
    result
}

export! {
    fn strerror(number: i32) -> *const u8 {
        let text = match number {
            0 => c"Success",
            ENOENT => c"No such file or directory",
            ENOMEM => c"Not enough space",
            EINVAL => c"Invalid argument",
            ESPIPE => c"Illegal seek",
            EDOM => c"Argument out of domain",
            ERANGE => c"Result too large",
            _ => c"Unknown error",
        };
        text.as_ptr().cast()
    }
}
