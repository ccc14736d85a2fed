// The layers of the network. Sums are exact integers, and floats are combined in one order whatever
// the width of the vectors, so every instruction set gives the same result.

#if defined(FAFNIR_NETWORK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_NETWORK_INL_H
#undef FAFNIR_NETWORK_INL_H
#else
#define FAFNIR_NETWORK_INL_H
#endif

#include "search/network/layers.h"
#include "search/simd/quads-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE::quads {

/// A tile's sums stay in registers: two vectors of channels for each of its points.
inline constexpr int tile_points = width == 16 ? 9 : (width == 8 ? 4 : 3);
inline constexpr int tile_vectors = 2;
static_assert(Grid::tile_multiple % tile_points == 0);

struct Tile {
  const std::int32_t* cells;
  int channel;
  Ints sums[tile_points][tile_vectors];
};

/// The cells of one row of the kernel lie side by side, so each row is one run of bytes.
template <bool with_vnni>
HWY_INLINE void accumulate(const ConvolutionStep& step, Tile& tile) {
  const Convolution& layer = step.layer;
  const std::ptrdiff_t row_bytes = step.grid.stride * layer.inputs;
  const std::ptrdiff_t run = layer.side * layer.inputs;
  const std::ptrdiff_t weight_step = layer.outputs * Convolution::quad;
  const std::int8_t* weights = &layer.weights[tile.channel * Convolution::quad];
  const std::uint8_t* starts[tile_points];
  HWY_UNROLL(9)
  for (int p = 0; p < tile_points; ++p) {
    starts[p] =
        step.input + (tile.cells[p] - layer.side / 2 * (step.grid.stride + 1)) * layer.inputs;
  }
  for (std::ptrdiff_t row = 0; row < layer.side * row_bytes; row += row_bytes) {
    for (std::ptrdiff_t at = row; at < row + run; at += Convolution::quad, weights += weight_step) {
      const auto first = load<Ints>(weights);
      const auto second = load<Ints>(weights + sizeof(Ints));
      HWY_UNROLL(9)
      for (int p = 0; p < tile_points; ++p) {
        const Ints activations = Ints{} + load<std::int32_t>(starts[p] + at);
        add_products<with_vnni>(tile.sums[p][0], activations, first);
        add_products<with_vnni>(tile.sums[p][1], activations, second);
      }
    }
  }
}

HWY_INLINE void activate(const ConvolutionStep& step, const Tile& tile) {
  const std::uint8_t* const skip = step.skip;
  std::uint8_t* const output = step.output;
  const int outputs = step.layer.outputs;
  HWY_UNROLL(2)
  for (int v = 0; v < tile_vectors; ++v) {
    const int channel = tile.channel + v * width;
    const auto scale = load<Floats>(&step.layer.scale[channel]);
    const auto carry = load<Floats>(&step.layer.carry[channel]);
    const Floats rounding_bias = load<Floats>(step.bias + channel) + 0.5F;
    HWY_UNROLL(9)
    for (int p = 0; p < tile_points; ++p) {
      const int at = tile.cells[p] * outputs + channel;
      Floats value = to_floats(tile.sums[p][v]) * scale + rounding_bias;
      if (skip != nullptr) value += to_floats(widen(skip + at)) * carry;
      narrow(truncate(clamp(value, 0, Convolution::most_activation)), output + at);
    }
  }
}

template <bool with_vnni>
void convolve_with(const ConvolutionStep& step) {
  for (int channel = 0; channel < step.layer.outputs; channel += tile_vectors * width) {
    for (int point = 0; point < step.grid.points; point += tile_points) {
      Tile tile{step.grid.cells + point, channel, {}};
      accumulate<with_vnni>(step, tile);
      activate(step, tile);
    }
  }
}

inline void convolve(const ConvolutionStep& step) {
#if HWY_TARGET == HWY_AVX3
  if (__builtin_cpu_supports("avx512vnni")) return convolve_with<true>(step);
#endif
  convolve_with<false>(step);
}

inline void pool(const std::uint8_t* activations, Grid grid, int channels, float* summary) {
  for (int channel = 0; channel < channels; channel += width) {
    Ints sums{};
    Ints maxima{};
    for (int point = 0; point < grid.points; ++point) {
      const Ints values = widen(activations + grid.cells[point] * channels + channel);
      sums += values;
      maxima = values > maxima ? values : maxima;
    }
    store(to_floats(sums) / static_cast<float>(grid.points), summary + channel);
    store(to_floats(maxima), summary + channels + channel);
  }
}

/// The fixed length of the inner loop lets the compiler vectorise it.
inline void project(const std::uint8_t* activations, Grid grid,
                    std::span<const std::int16_t> weights, std::int32_t* sums) {
  for (int point = 0; point < grid.points; ++point) {
    const std::uint8_t* cell = activations + grid.cells[point] * weights.size();
    std::int32_t sum = 0;
    for (std::size_t from = 0; from < weights.size(); from += Convolution::channel_step) {
      for (int i = 0; i < Convolution::channel_step; ++i) sum += cell[from + i] * weights[from + i];
    }
    sums[point] = sum;
  }
}

inline void apply_dense(const Dense& layer, const float* inputs, float* outputs) {
  const std::size_t count = layer.bias.size();
  const std::size_t input_count = layer.weights.size() / count;
  std::size_t output = 0;
  for (; output + 2 * width <= count; output += 2 * width) {
    auto low = load<Floats>(&layer.bias[output]);
    auto high = load<Floats>(&layer.bias[output + width]);
    for (std::size_t i = 0; i < input_count; ++i) {
      low += inputs[i] * load<Floats>(&layer.weights[i * count + output]);
      high += inputs[i] * load<Floats>(&layer.weights[i * count + output + width]);
    }
    store(low, outputs + output);
    store(high, outputs + output + width);
  }
  for (; output < count; ++output) {
    float sum = layer.bias[output];
    for (std::size_t i = 0; i < input_count; ++i)
      sum += inputs[i] * layer.weights[i * count + output];
    outputs[output] = sum;
  }
}

/// The C library's exponential differs between machines in its last bit. This one splits off a
/// power of two, and sums a Taylor series for the rest; it is right to six digits.
inline void exponentiate(float* values, int count) {
  constexpr float ln_2 = 0.69314718F;
  constexpr int exponent_bias = 127;
  constexpr int mantissa_bits = 23;
  for (int i = 0; i < count; i += width) {
    const Floats x = clamp(load<Floats>(values + i), -30, 30);
    const Ints exponent = truncate(x * (1 / ln_2) + (exponent_bias + 0.5F));
    const Floats rest = x - to_floats(exponent - exponent_bias) * ln_2;
    Floats series = Floats{} + 1.0F;
    HWY_UNROLL(6)
    for (int n = 6; n > 0; --n) series = series * rest * (1 / static_cast<float>(n)) + 1.0F;
    store(series * Floats(exponent << mantissa_bits), values + i);
  }
}

}  // namespace fafnir::HWY_NAMESPACE::quads
HWY_AFTER_NAMESPACE();

#endif
