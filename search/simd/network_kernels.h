#pragma once

#include <string_view>

#include "search/network/layers.h"

namespace fafnir {

/// For one of the instruction sets of `available_kernels`, those that this processor can run, the
/// fastest first.
std::vector<NetworkKernels> network_kernels(std::string_view isa);

}  // namespace fafnir
