#pragma once

#include "search/simd/kernels.h"
#include "search/simd/network_kernels.h"

namespace fafnir::test {

/// Those of every instruction set and multiplier that this processor has.
inline std::vector<NetworkKernels> all_network_kernels() {
  std::vector<NetworkKernels> all;
  for (const Kernels& kernels : available_kernels()) {
    for (const NetworkKernels& usable : network_kernels(kernels.isa)) all.push_back(usable);
  }
  return all;
}

}  // namespace fafnir::test
