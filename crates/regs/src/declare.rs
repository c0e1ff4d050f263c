//! The macros that turn one declaration into both Rust items and their descriptions.

/// Declares the values of a two-bit field.
macro_rules! choice {
    (#[doc = $doc:literal] $name:ident { $(#[doc = $variant_doc:literal] $variant:ident = $label:literal,)* }) => {
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $(#[doc = $variant_doc] $variant,)*
        }

        impl $name {
            /// The variant that the two low bits of `value` select.
            #[inline(always)]
            pub const fn from_field(value: u32) -> Self {
                let [a, b, c, d] = [$(Self::$variant),*]; // Indexing would compile to a load.
                match value & 3 {
                    0 => a,
                    1 => b,
                    2 => c,
                    _ => d,
                }
            }
        }

        impl Choice for $name {
            const NAMES: &'static [&'static str] = &[$($label),*];
        }
    };
}

/// Declares words as `bitflags` types, with their wider fields as `Field` constants.
macro_rules! words {
    ($(#[doc = $doc:literal] $name:ident as $label:literal {
        flags { $(#[doc = $flag_doc:literal] $flag:ident = $bit:literal,)* }
        fields { $(#[doc = $field_doc:literal] $field:ident = $low:literal..=$high:literal $format:expr,)* }
    })*) => {
        $(bitflags::bitflags! {
            #[doc = $doc]
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct $name: u32 {
                $(#[doc = $flag_doc] const $flag = 1 << $bit;)*
                $(const _ = Self::$field.mask();)*
            }
        }

        impl $name {
            $(#[doc = $field_doc]
            pub const $field: Field = Field {
                name: stringify!($field),
                shift: $low,
                width: $high + 1 - $low,
                format: $format,
                doc: $field_doc.trim_ascii(),
            };)*

            /// The word's description.
            pub const LAYOUT: Layout = Layout {
                name: $label,
                doc: $doc.trim_ascii(),
                fields: &[
                    $(Field {
                        name: stringify!($flag),
                        shift: $bit,
                        width: 1,
                        format: Format::Flag,
                        doc: $flag_doc.trim_ascii(),
                    },)*
                    $(Self::$field,)*
                ],
            };

            /// The value of `field`.
            #[inline(always)]
            pub const fn get(self, field: Field) -> u32 {
                field.get(self.bits())
            }

            /// This word with `field` set to the low bits of `value`.
            #[inline(always)]
            #[must_use]
            pub const fn with(self, field: Field, value: u32) -> Self {
                Self::from_bits_retain(self.bits() & !field.mask() | field.put(value))
            }
        })*

        /// Every word that has fields.
        pub const LAYOUTS: &[&Layout] = &[$(&$name::LAYOUT),*];
    };
}

/// Declares each block as a module of register offsets.
macro_rules! blocks {
    ($(#[doc = $doc:literal] $module:ident as $prefix:literal
        $(at $base:literal, $count:literal every $stride:literal)? {
        $(#[doc = $register_doc:literal]
        $offset:literal $register:ident: $access:ident $($format:ident)? $([$layout:ident])? $(= $reset:expr)?,)*
    })*) => {
        $(#[doc = $doc]
        pub mod $module {
            use crate::*;

            $(#[doc = $register_doc] pub const $register: u32 = $offset;)*

            $(/// The offset of `register` in unit number `unit`.
            #[inline(always)]
            pub const fn at(unit: u32, register: u32) -> u32 {
                $base + $stride * unit + register
            })?

            /// The block's description.
            pub const BLOCK: Block = Block {
                name: stringify!($module),
                prefix: $prefix,
                base: first!($($base,)? 0),
                count: first!($($count,)? 1),
                stride: first!($($stride,)? 0),
                doc: $doc.trim_ascii(),
                registers: &[$(Register {
                    name: stringify!($register),
                    offset: $offset,
                    access: Access::$access,
                    format: first!($(Format::$format,)? Format::Unsigned),
                    layout: first!($(Some(&$layout::LAYOUT),)? None),
                    reset: first!($($reset,)? 0),
                    doc: $register_doc.trim_ascii(),
                }),*],
            };
        })*

        /// Every block, by offset.
        pub const BLOCKS: &[&crate::Block] = &[$(&$module::BLOCK),*];
    };
}

/// The first of its arguments: an optional value, or else its default.
macro_rules! first {
    ($value:expr $(, $default:expr)?) => {
        $value
    };
}
