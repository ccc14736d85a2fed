// Compiled once for each instruction set, as the kernels are.

#include "bench/peak.h"

#include "engine/system/system.h"
#include "search/simd/amx.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/peak.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/simd/quads-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE::quads {

/// Keeps the compiler from knowing the value, and so from saving any work.
template <class Vector>
HWY_INLINE void hide(Vector& vector) {
#ifdef __x86_64__
  asm volatile("" : "+v"(vector));
#else
  asm volatile("" : "+w"(vector));
#endif
}

template <bool extended>
double peak_with(double seconds) {
  constexpr int rounds = 10'000;
  constexpr int chains = 12;
  const double start = system::steady_seconds();
  double products = 0;
  do {
    Ints activations{};
    Ints weights{};
    std::conditional_t<adds_quads<extended>, Ints, Words> sums[chains] = {};
    hide(weights);
    for (int round = 0; round < rounds; ++round) {
      HWY_UNROLL(12)
      for (auto& sum : sums) {
        hide(activations);
        if constexpr (adds_quads<extended>) {
          add_quads(sum, activations, weights);
        } else {
          sum += multiply_pairs<extended>(activations, weights);
        }
        hide(sum);
      }
    }
    products += rounds * chains * sizeof(Ints);
  } while (system::steady_seconds() < start + seconds);
  return products / (system::steady_seconds() - start);
}

double peak(double seconds) {
  return has_extension() ? peak_with<true>(seconds) : peak_with<false>(seconds);
}

}  // namespace fafnir::HWY_NAMESPACE::quads
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fafnir::bench {

#ifdef __x86_64__
double peak_with_amx(double seconds) {
  constexpr int rounds = 1000;
  constexpr int depth = 64;
  constexpr auto bytes = amx::Numbers::bytes;
  const amx::Registers registers(depth);
  const double start = system::steady_seconds();
  double products = 0;
  do {
    for (int round = 0; round < rounds; ++round) {
      amx::multiply<bytes, 0>();
      amx::multiply<bytes, 1>();
      amx::multiply<bytes, 2>();
      amx::multiply<bytes, 3>();
    }
    products += rounds * 4 * amx::rows * amx::rows * depth;
  } while (system::steady_seconds() < start + seconds);
  return products / (system::steady_seconds() - start);
}
#endif

double measure_peak(const Kernels& kernels, double seconds) {
#ifdef __x86_64__
  if (kernels.network.multiplier == amx::name) return peak_with_amx(seconds);
#endif
  double (*measure)(double) = &HWY_STATIC_DISPATCH(quads::peak);
  if (kernels.isa == "avx512") measure = HWY_CHOOSE_AVX3(quads::peak);
  if (kernels.isa == "avx2") measure = HWY_CHOOSE_AVX2(quads::peak);
  return measure(seconds);
}

}  // namespace fafnir::bench
#endif
