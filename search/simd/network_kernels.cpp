// Compiled once for each instruction set, as kernels.cpp is.

#include "search/simd/network_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/simd/network_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/simd/network-inl.h"

#if HWY_ONCE
namespace fafnir {

std::vector<NetworkKernels> network_kernels(std::string_view isa) {
  using Lister = std::vector<NetworkKernels> (*)();
  Lister list = &HWY_STATIC_DISPATCH(quads::usable_kernels);
  if (isa == "avx512") list = HWY_CHOOSE_AVX3(quads::usable_kernels);
  if (isa == "avx2") list = HWY_CHOOSE_AVX2(quads::usable_kernels);
  return list();
}

}  // namespace fafnir
#endif
