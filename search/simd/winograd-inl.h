// The 3x3 convolutions by Winograd's F(2, 3) along the rows, for x86. Two neighbouring points take
// four multiplications in place of six, and the sums are the same integers.
//
//   activations a b c d, weights x y z
//   terms   0: (a - c) x   1: (b + c) (x + y + z) / 2   2: (c - b) (x - y + z) / 2   3: (d - b) z
//   left point: 1 + 2 + 0   right point: 1 - 2 + 3
//
// Without a dot product the terms are added in 16 bits. They may wrap round, since their sum fits.

#if defined(FAFNIR_WINOGRAD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_WINOGRAD_INL_H
#undef FAFNIR_WINOGRAD_INL_H
#else
#define FAFNIR_WINOGRAD_INL_H
#endif

#include <algorithm>

#include "search/simd/network-inl.h"

#ifdef __x86_64__
HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE::quads::winograd {

using Run = WinogradWeights::Run;
using Terms = WinogradTerms;
/// A tile has so many couples of points, for two vectors of channels.
inline constexpr int tile_couples = registers == 32 ? 5 : 3;
static_assert(tile_couples <= Terms::to_spare);

/// For the left and the right point of each couple.
template <class Sum>
using TileOf = Sum[tile_couples][2][2];

inline void transform(const std::uint8_t* cell, int inputs, Terms& terms) {
  using Channels = std::uint8_t __attribute__((vector_size(std::min(4 * width, channel_block))));
  constexpr std::uint8_t offset = WinogradWeights::offset;
  for (std::size_t i = 0; i < channel_block; i += sizeof(Channels)) {
    const auto a = load<Channels>(cell + i);
    const auto b = load<Channels>(cell + i + inputs);
    const auto c = load<Channels>(cell + i + 2 * inputs);
    const auto d = load<Channels>(cell + i + 3 * inputs);
    store(a - c + offset, &terms.values[0][i]);
    store(b + c, &terms.values[1][i]);
    store(c - b + offset, &terms.values[2][i]);
    store(d - b + offset, &terms.values[3][i]);
  }
}

/// Writes the terms by block of inputs, by row from border to border, and by couple.
inline void transform(const ConvolutionStep& step) {
  const Grid grid = step.grid;
  const int inputs = step.layer.inputs;
  Terms* terms = step.terms;
  for (int first = 0; first < inputs; first += channel_block) {
    for (int row = 0; row < grid.height() + 2; ++row) {
      for (int x = 0; x < grid.width(); x += 2) {
        transform(step.input + (row * grid.stride + x) * inputs + first, inputs, *terms++);
      }
    }
  }
}

/// GCC 12 would load it again for each use.
HWY_INLINE Ints in_register(const std::int8_t* weights) {
  auto vector = load<Ints>(weights);
  asm("" : "+v"(vector));
  return vector;
}

template <bool extended>
HWY_INLINE void add_products(RawWords& sums, Ints values, Ints weights) {
  sums += RawWords(multiply_pairs<extended>(values, weights));
}

template <bool>
HWY_INLINE void add_products(Ints& sums, Ints values, Ints weights) {
  add_quads(sums, values, weights);
}

/// Adds one term to the left sums, and another to the right ones. `output` counts within its block.
template <bool extended, int left_term, int right_term, class Sum>
HWY_INLINE void add_terms(const Run& run, const Terms* terms, int output, TileOf<Sum>& sums) {
  HWY_UNROLL(1)
  for (int i = 0; i < WinogradWeights::run_quads; ++i) {
    HWY_UNROLL(2)
    for (int side = 0; side < 2; ++side) {
      const int term = side == 0 ? left_term : right_term;
      const Ints first = in_register(&run.weights[i][term][quad * output]);
      const Ints second = in_register(&run.weights[i][term][quad * (output + width)]);
      HWY_UNROLL(5)
      for (int c = 0; c < tile_couples; ++c) {
        const Ints values = Ints{} + load<std::int32_t>(&terms[c].values[term][quad * i]);
        add_products<extended>(sums[c][side][0], values, first);
        add_products<extended>(sums[c][side][1], values, second);
      }
    }
  }
}

template <class Action>
HWY_INLINE void for_each_in_tile(Action action) {
  HWY_UNROLL(10)
  for (int i = 0; i < 2 * tile_couples; ++i) action(i / 2, i % 2);
}

template <class Sum, class Number>
HWY_INLINE void start(const Number* left, const Number* right, TileOf<Sum>& sums) {
  constexpr int lanes = sizeof(Sum) / sizeof(Number);
  for_each_in_tile([&](int c, int v) HWY_ATTR {
    sums[c][0][v] = load<Sum>(left + v * lanes);
    sums[c][1][v] = load<Sum>(right + v * lanes);
  });
}

/// Terms 1 and 2 become their shares of the left and the right point.
template <class Sum>
HWY_INLINE void add_and_subtract(TileOf<Sum>& sums) {
  for_each_in_tile([&](int c, int v) HWY_ATTR {
    const Sum sum = sums[c][0][v] + sums[c][1][v];
    sums[c][1][v] = sums[c][0][v] - sums[c][1][v];
    sums[c][0][v] = sum;
  });
}

template <bool extended>
HWY_INLINE void add_run_of_pairs(const Run& run, const Terms* terms, int output,
                                 TileOf<Ints>& sums) {
  TileOf<RawWords> words;
  start(&run.starts[0][2 * output], &run.starts[1][2 * output], words);
  add_terms<extended, 1, 2>(run, terms, output, words);
  add_and_subtract(words);
  add_terms<extended, 0, 3>(run, terms, output, words);
  for_each_in_tile([&](int c, int v) HWY_ATTR {
    sums[c][0][v] += add_halves(Words(words[c][0][v]));
    sums[c][1][v] += add_halves(Words(words[c][1][v]));
  });
}

/// `terms` are those of the tile's first couple, in the row before its own.
template <auto add_run>
HWY_INLINE void add_runs(const ConvolutionStep& step, const WinogradWeights& weights,
                         const Terms* terms, int channel, TileOf<Ints>& sums) {
  const int blocks = step.layer.inputs / channel_block;
  const int row_step = step.grid.couples_in_row();
  const int block_step = row_step * (step.grid.height() + 2);
  const Run* run = &weights.runs[channel / channel_block * 3 * blocks];
  for (int row = 0; row < 3; ++row) {
    for (int block = 0; block < blocks; ++block) {
      add_run(*run++, terms + row * row_step + block * block_step, channel % channel_block, sums);
    }
  }
}

template <bool extended>
HWY_INLINE void accumulate(const ConvolutionStep& step, const WinogradWeights& weights,
                           const Terms* terms, int channel, TileOf<Ints>& sums) {
  if constexpr (adds_quads<extended>) {
    start(&weights.starts[0][channel], &weights.starts[1][channel], sums);
    add_runs<add_terms<extended, 1, 2, Ints>>(step, weights, terms, channel, sums);
    add_and_subtract(sums);
    add_runs<add_terms<extended, 0, 3, Ints>>(step, weights, terms, channel, sums);
  } else {
    start(&weights.bases[channel], &weights.bases[channel], sums);
    add_runs<add_run_of_pairs<extended>>(step, weights, terms, channel, sums);
  }
}

/// On a board of odd width, the last couple of a row ends in the border, which stays zero.
template <bool extended>
void convolve_channels(const ConvolutionStep& step, const WinogradWeights& weights, int channel) {
  const Grid grid = step.grid;
  const int end = (grid.height() + 1) * grid.stride;
  int row = grid.stride;
  int x = 1;
  for (const Terms* terms = step.terms; row < end; terms += tile_couples) {
    TileOf<Ints> sums;
    accumulate<extended>(step, weights, terms, channel, sums);
    const Rectifier rectifier(step, channel);
    HWY_UNROLL(5)
    for (const auto& [left, right] : sums) {
      if (row == end) break;
      rectifier.write(row + x, left[0], left[1]);
      if (x < grid.width()) rectifier.write(row + x + 1, right[0], right[1]);
      if ((x += 2) <= grid.width()) continue;
      x = 1;
      row += grid.stride;
    }
  }
}

template <bool extended>
void convolve(const ConvolutionStep& step, const WinogradWeights& weights) {
  transform(step);
  for (int channel = 0; channel < step.layer.outputs; channel += 2 * width) {
    convolve_channels<extended>(step, weights, channel);
  }
}

}  // namespace fafnir::HWY_NAMESPACE::quads::winograd
HWY_AFTER_NAMESPACE();
#endif

#endif
