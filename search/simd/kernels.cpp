// Highway compiles this file once for each instruction set, each in a namespace of its own. Only
// functions inside that namespace get wide instructions, so none leaks into baseline code.

#include "search/simd/kernels.h"

#include <fmt/format.h>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "search/simd/network_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/simd/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "search/simd/rave-inl.h"
#include "search/simd/runner-inl.h"
#include "search/simd/selection-inl.h"

#if HWY_ONCE
namespace fafnir {

#ifdef __aarch64__
static_assert((HWY_STATIC_TARGET & (HWY_EMU128 | HWY_SCALAR)) == 0, "NEON has been left out");
#endif

#define FAFNIR_KERNELS(isa, choose)                                               \
  Kernels {                                                                       \
    isa, choose(run_playouts), choose(shape_points), choose(select_by_rave),      \
        choose(select_by_puct), choose(record_rave), network_kernels(isa).front() \
  }

const std::vector<Kernels>& available_kernels() {
  static const std::vector<Kernels> available = [] {
    const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    std::vector<Kernels> kernels;
    if ((usable & HWY_AVX3) != 0) kernels.push_back(FAFNIR_KERNELS("avx512", HWY_CHOOSE_AVX3));
    if ((usable & HWY_AVX2) != 0) kernels.push_back(FAFNIR_KERNELS("avx2", HWY_CHOOSE_AVX2));
    kernels.push_back(FAFNIR_KERNELS("portable", &HWY_STATIC_DISPATCH));
    return kernels;
  }();
  return available;
}

const Kernels& choose_kernels(std::string_view isa) {
  for (const Kernels& kernels : available_kernels()) {
    if (isa == "auto" || isa == kernels.isa) return kernels;
  }
  if (isa == "avx512" || isa == "avx2") throw Refusal(fmt::format("this CPU has no {}", isa));
  throw Refusal("unknown instruction set " + quote(isa) + ": use auto, avx512, avx2 or portable");
}

}  // namespace fafnir
#endif
