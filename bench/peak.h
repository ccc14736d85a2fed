#pragma once

#include "search/simd/kernels.h"

namespace fafnir::bench {

/// The 8-bit multiply-adds a second of one core, with the network's own instructions and all
/// their operands in registers.
double measure_peak(const Kernels& kernels, double seconds);

}  // namespace fafnir::bench
