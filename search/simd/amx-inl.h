// The 3x3 convolutions on Intel's matrix unit.

#if defined(FAFNIR_AMX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_AMX_INL_H
#undef FAFNIR_AMX_INL_H
#else
#define FAFNIR_AMX_INL_H
#endif

#include <algorithm>

#include "search/simd/amx.h"
#include "search/simd/network-inl.h"

#if HWY_TARGET == HWY_AVX3
HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE::quads {

static_assert(Grid::cells_to_spare >= 2 * amx::rows);

/// The matrix unit takes runs of cells with the border between the rows, whose sums are dropped.
/// It multiplies the next run while the vector units rectify the one in hand.
inline void convolve_runs(const ConvolutionStep& step, int channel, int depth) {
  const Convolution& layer = step.layer;
  const int stride = step.grid.stride;
  const int end = stride + step.grid.height() * stride;
  const int parts = 3 * layer.inputs / depth;
  const int share = (2 * amx::rows + 3 * parts - 1) / (3 * parts);
  const Rectifier rectifier(step, channel);
  amx::Sums<std::int32_t> sums;
  int cell = stride + 1;
  int border = 2 * stride;
  const auto rectify = [&](int run, int count) HWY_ATTR {
    for (const int stop = std::min({cell + count, run, end}); cell < stop; ++cell) {
      const std::int32_t* row = sums.values[cell + 2 * amx::rows - run];
      if (cell != border) rectifier.write(cell, load<Ints>(row), load<Ints>(row + width));
      if (cell == border) border += stride;
    }
  };
  int run = cell;
  for (; run < end; run += 2 * amx::rows) {
    amx::clear_sums();
    const std::int8_t* weights = &layer.weights[channel * quad];
    for (int row = -1; row <= 1; ++row) {
      const std::uint8_t* input = step.input + (run + row * stride - 1) * layer.inputs;
      for (int part = 0; part < parts; ++part, input += depth, weights += depth * layer.outputs) {
        amx::add_product<amx::Numbers::bytes>({input, amx::rows * layer.inputs, layer.inputs},
                                              {weights, sizeof(Ints), layer.outputs * quad});
        rectify(run, share);
      }
    }
    sums.store();
  }
  rectify(run, 2 * amx::rows);
}

inline void convolve_by_amx(const ConvolutionStep& step) {
  if (step.layer.side == 1) return convolve<true>(step);
  int depth = 64;
  while (3 * step.layer.inputs % depth != 0) depth -= quad;
  const amx::Registers registers(depth);
  for (int channel = 0; channel < step.layer.outputs; channel += 2 * width) {
    convolve_runs(step, channel, depth);
  }
}

}  // namespace fafnir::HWY_NAMESPACE::quads
HWY_AFTER_NAMESPACE();
#endif

#endif
