#pragma once

#include <optional>

#include "search/network/layers.h"

namespace fafnir {

/// From 3x3 kernels by output, row, column and input. There are none unless the method is exact for
/// any activations, which scripts/training/export.py sees to.
std::optional<WinogradWeights> winograd_weights(std::span<const std::int8_t> by_output, int inputs);

}  // namespace fafnir
