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

/// A tile has two vectors of channels for each of its points, as many as stay in registers.
inline constexpr int tile_points = registers == 32 ? 9 : (registers == 16 ? 6 : 4);
static_assert(Grid::tile_multiple % tile_points == 0);

template <class Sum>
using TileOf = Sum[tile_points][2];

/// GCC would clear the whole with a string instruction, which is slow to start.
template <class Sum>
HWY_INLINE void clear(TileOf<Sum>& sums) {
  HWY_UNROLL(9)
  for (auto& pair : sums) pair[0] = pair[1] = Sum{};
}

/// Where a tile lies.
struct Tile {
  const std::int32_t* cells;
  int channel;
};

/// Reads a tile's activations and weights, quad by quad. The cells of one row of the kernel lie
/// side by side, so each row is one run of bytes.
class QuadReader {
 public:
  HWY_INLINE QuadReader(const ConvolutionStep& step, const Tile& tile)
      : weights_(&step.layer.weights[tile.channel * quad]),
        weight_step_(step.layer.outputs * quad) {
    const int corner = step.layer.side / 2 * (step.grid.stride + 1);
    HWY_UNROLL(9)
    for (int p = 0; p < tile_points; ++p) {
      starts_[p] = step.input + (tile.cells[p] - corner) * step.layer.inputs;
    }
  }

  /// Calls `add(sum, activations, weights)` for each of `sums`, and each quad in that span of
  /// bytes.
  template <class Sum, class Add>
  HWY_INLINE void read(std::ptrdiff_t at, std::ptrdiff_t end, TileOf<Sum>& sums, Add add) {
    do {
      const auto first = load<Ints>(weights_);
      const auto second = load<Ints>(weights_ + sizeof(Ints));
      HWY_UNROLL(9)
      for (int p = 0; p < tile_points; ++p) {
        const Ints activations = Ints{} + load<std::int32_t>(starts_[p] + at);
        add(sums[p][0], activations, first);
        add(sums[p][1], activations, second);
      }
      weights_ += weight_step_;
    } while ((at += quad) < end);
  }

 private:
  const std::int8_t* weights_;
  std::ptrdiff_t weight_step_;
  const std::uint8_t* starts_[tile_points];
};

/// Widening costs as much as multiplying, so the sums stay in 16 bits for as long as is safe.
template <bool extended>
HWY_INLINE void add_run_of_pairs(QuadReader& reader, std::ptrdiff_t at, std::ptrdiff_t end,
                                 TileOf<Ints>& sums) {
  TileOf<Words> pairs;
  clear(pairs);
  reader.read(at, end, pairs, [](Words& sum, Ints activations, Ints weights) HWY_ATTR {
    sum += multiply_pairs<extended>(activations, weights);
  });
  HWY_UNROLL(18)
  for (int i = 0; i < 2 * tile_points; ++i) sums[i / 2][i % 2] += add_halves(pairs[i / 2][i % 2]);
}

template <bool extended>
HWY_INLINE void accumulate(const ConvolutionStep& step, const Tile& tile, TileOf<Ints>& sums) {
  constexpr int shortest_run = 4;
  const Convolution& layer = step.layer;
  const std::ptrdiff_t row_step = step.grid.stride * layer.inputs;
  const std::ptrdiff_t row_bytes = layer.side * layer.inputs;
  const std::ptrdiff_t run = layer.quads_in_16_bits * quad;
  QuadReader reader(step, tile);
  for (std::ptrdiff_t row = 0; row < layer.side * row_step; row += row_step) {
    if constexpr (adds_quads<extended>) {
      reader.read(row, row + row_bytes, sums,
                  [](Ints& sum, Ints activations, Ints weights)
                      HWY_ATTR { add_quads(sum, activations, weights); });
    } else if (layer.quads_in_16_bits < shortest_run) {
      reader.read(row, row + row_bytes, sums,
                  [](Ints& sum, Ints activations, Ints weights) HWY_ATTR {
                    sum += add_halves(multiply_pairs<extended>(activations, weights));
                  });
    } else {
      for (std::ptrdiff_t at = row; at < row + row_bytes; at += run) {
        add_run_of_pairs<extended>(reader, at, at + run, sums);
      }
    }
  }
}

/// Makes activations of the sums for two vectors of channels.
class Rectifier {
 public:
  HWY_INLINE Rectifier(const ConvolutionStep& step, int channel)
      : skip_(step.skip != nullptr ? step.skip + channel : nullptr),
        output_(step.output + channel),
        outputs_(step.layer.outputs) {
    for (int v = 0; v < 2; ++v) {
      scale_[v] = load<Floats>(&step.layer.scale[channel + v * width]);
      carry_[v] = load<Floats>(&step.layer.carry[channel + v * width]);
      rounding_bias_[v] = load<Floats>(step.bias + channel + v * width) + 0.5F;
    }
  }

  HWY_INLINE void write(int cell, Ints low_sums, Ints high_sums) const {
    const Floats most = Floats{} + Convolution::most_activation;
    const int at = cell * outputs_;
    Floats low = to_floats(low_sums) * scale_[0] + rounding_bias_[0];
    Floats high = to_floats(high_sums) * scale_[1] + rounding_bias_[1];
    if (skip_ != nullptr) {
      low += to_floats(widen(skip_ + at)) * carry_[0];
      high += to_floats(widen(skip_ + at + width)) * carry_[1];
    }
    narrow(truncate(lesser(low, most)), truncate(lesser(high, most)), output_ + at);
  }

 private:
  const std::uint8_t* skip_;
  std::uint8_t* output_;
  int outputs_;
  Floats scale_[2];
  Floats carry_[2];
  Floats rounding_bias_[2];
};

template <bool extended>
void convolve(const ConvolutionStep& step) {
  for (int channel = 0; channel < step.layer.outputs; channel += 2 * width) {
    for (int point = 0; point < step.grid.points; point += tile_points) {
      const Tile tile{step.grid.cells + point, channel};
      TileOf<Ints> sums;
      clear(sums);
      accumulate<extended>(step, tile, sums);
      const Rectifier rectifier(step, channel);
      HWY_UNROLL(9)
      for (int p = 0; p < tile_points; ++p) rectifier.write(tile.cells[p], sums[p][0], sums[p][1]);
    }
  }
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
    for (std::size_t from = 0; from < weights.size(); from += channel_block) {
      for (int i = 0; i < channel_block; ++i) sum += cell[from + i] * weights[from + i];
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
