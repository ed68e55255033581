//! Which vector instructions the kernels use.

use fearless_simd::Level;

use super::Message;
use super::message::BasicText;

/// The widest vector instructions that kernels may use. Results never depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// The best that the processor has: AVX-512, AVX2, SSE or NEON.
    #[default]
    Best,
    /// At most AVX2.
    Avx2,
    /// At most vectors of 128 bits: SSE4.2 or NEON.
    Narrow,
    /// Plain Rust, as on a processor with no known vector instructions.
    Portable,
}

impl Instructions {
    pub(crate) fn level(self) -> Level {
        let best = Level::new();
        match self {
            Instructions::Portable => Level::fallback(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Instructions::Avx2 => best.as_avx2().map_or(best, Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Instructions::Narrow => best.as_sse4_2().map_or(best, Level::Sse4_2),
            _ => best,
        }
    }

    /// The name of what this comes to on the present processor.
    pub(crate) fn name(self) -> Message {
        let name = match self.level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => BasicText::InstructionSet { name: "AVX-512" },
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => BasicText::InstructionSet { name: "AVX2" },
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) | Level::Sse2(_) => BasicText::InstructionSet { name: "SSE" },
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => BasicText::InstructionSet { name: "NEON" },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => BasicText::InstructionSet { name: "SIMD128" },
            _ => BasicText::PortableCode,
        };
        name.into()
    }
}

/// Reads some words that are about to be used. In a loop this plain, the processor waits for many of them at once.
#[inline]
pub(crate) fn fetch(words: impl Iterator<Item = u32>) {
    std::hint::black_box(words.fold(0, |all, word| all ^ word));
}
