// Compiled once for each instruction set, as search/kernels.cpp is.

#include "search/simd/network_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/simd/network_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/simd/network-inl.h"

#if HWY_ONCE
namespace fafnir {

#define FAFNIR_NETWORK_KERNELS(choose)                                    \
  NetworkKernels {                                                        \
    choose(quads::convolve), choose(quads::pool), choose(quads::project), \
        choose(quads::apply_dense), choose(quads::exponentiate)           \
  }

NetworkKernels network_kernels(std::string_view isa) {
  if (isa == "avx512") return FAFNIR_NETWORK_KERNELS(HWY_CHOOSE_AVX3);
  if (isa == "avx2") return FAFNIR_NETWORK_KERNELS(HWY_CHOOSE_AVX2);
  return FAFNIR_NETWORK_KERNELS(&HWY_STATIC_DISPATCH);
}

}  // namespace fafnir
#endif
