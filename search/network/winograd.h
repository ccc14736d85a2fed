#pragma once

#include "search/network/layers.h"

namespace fafnir {

/// Null unless the kernels are 3x3 and the method is exact for any activations, which
/// scripts/training/export.py sees to. Any thread may ask.
const WinogradWeights* winograd_weights(const Convolution& layer);

}  // namespace fafnir
