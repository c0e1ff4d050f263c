//! The host's vector instructions.

use crate::VectorLevel;

/// Every level of vector instructions that this host has, each with its name, narrowest first.
pub fn vector_levels() -> Vec<(&'static str, VectorLevel)> {
    let best = VectorLevel::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        ("SSE2", best.as_sse2().map(VectorLevel::Sse2)),
        ("SSE4.2", best.as_sse4_2().map(VectorLevel::Sse4_2)),
        ("AVX2", best.as_avx2().map(VectorLevel::Avx2)),
        ("AVX-512", best.as_avx512().map(VectorLevel::Avx512)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [("128-bit", Some(best))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
