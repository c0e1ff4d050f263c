//! The machine against its manual: single rules, recorded cases, and a plain model as a property.

mod assembler;
mod conformance;
mod cpu;
mod elf;
mod faults;
mod model;
mod properties;
mod races;
mod scenarios;
mod system;
