// Compiled once for each instruction set, as kernels.cpp is.

#include "search/simd/network_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/simd/network_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/network/winograd.h"
#include "search/simd/amx-inl.h"
#include "search/simd/network-inl.h"
#include "search/simd/winograd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE::quads {

template <bool extended>
void convolve_fastest(const ConvolutionStep& step) {
#ifdef __x86_64__
  const WinogradWeights* weights = step.terms ? winograd_weights(step.layer) : nullptr;
  if (weights != nullptr) return winograd::convolve<extended>(step, *weights);
#endif
  convolve<extended>(step);
}

std::vector<NetworkKernels> usable_kernels() {
  std::vector<NetworkKernels> usable;
  const auto add = [&](std::string_view multiplier, void (*convolution)(const ConvolutionStep&)) {
    usable.push_back({multiplier, convolution, pool, project, apply_dense, exponentiate});
  };
#if HWY_TARGET == HWY_AVX3
  if (amx::is_usable()) add(amx::name, convolve_by_amx);
#endif
  if (has_extension()) add(multipliers[1], convolve_fastest<true>);
  add(multipliers[0], convolve_fastest<false>);
  return usable;
}

}  // namespace fafnir::HWY_NAMESPACE::quads
HWY_AFTER_NAMESPACE();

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
