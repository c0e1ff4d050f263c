//! HD against the machine's own pixels, and against formulas in floating point.

#[allow(dead_code)]
#[path = "../../../machine/tests/machine/assembler.rs"]
mod assembler;
mod following;
mod planes;
#[allow(dead_code)]
#[path = "../../../machine/tests/machine/scenarios.rs"]
mod scenarios;
mod shapes;
mod shot;
