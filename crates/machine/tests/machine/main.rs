//! The machine against its manual: single rules, recorded cases, and random programs against the reference.

mod assembler;
mod conformance;
mod cpu;
mod elf;
mod faults;
mod planes;
mod properties;
mod races;
mod scenarios;
mod system;
mod verify;
