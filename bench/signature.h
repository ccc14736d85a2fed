#pragma once

#include "search/simd/kernels.h"

namespace fafnir::bench {

/// A hash of seeded playouts and searches in every variant. It is the same on every instruction
/// set, and changes whenever the engine's play does.
std::uint32_t signature(const Kernels& kernels);

}  // namespace fafnir::bench
