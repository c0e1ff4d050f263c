//! Runs the benchmark, which is a package of its own so that it is built like the product.

use anyhow::Result;

use crate::shell::{Run, cargo};

pub fn run(arguments: &[String]) -> Result<()> {
    cargo()
        .args(["run", "--release", "--package", "slope7-bench", "--"])
        .args(arguments)
        .env("OMP_NUM_THREADS", "1") // bsnes-hd would draw on every core.
        .current_dir(".")
        .run()
}
