#pragma once

// 3x3 convolutions of one board in 8 bits, with AVX-512 VNNI. They take a quarter of the
// instructions that floats do.

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "scripts/training/convolutions.h"
#include "search/network/layers.h"

#define FAFNIR_VNNI __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))

namespace fafnir::vnni {

constexpr int taps = 9;
constexpr int lanes = 16;
/// The products that one instruction adds up in each lane.
constexpr int quad = 4;
/// The cells that are multiplied at once: 9x9, 13x13 and 19x19 leave next to none over.
constexpr int run = 13;
constexpr float most_count = 255;

using Floats = float __attribute__((vector_size(64), aligned(4), may_alias));
using Ints = std::int32_t __attribute__((vector_size(64), aligned(4), may_alias));
using Bits = std::uint32_t __attribute__((vector_size(64), aligned(4), may_alias));

FAFNIR_VNNI inline Floats& floats(float* at) { return *reinterpret_cast<Floats*>(at); }
FAFNIR_VNNI inline Floats floats(const float* at) { return *reinterpret_cast<const Floats*>(at); }
FAFNIR_VNNI inline Floats floats(Ints ints) { return __builtin_convertvector(ints, Floats); }
FAFNIR_VNNI inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
FAFNIR_VNNI inline float greatest(Floats values) {
  float most = 0;
  for (int i = 0; i < lanes; ++i) most = std::max(most, values[i]);
  return most;
}

/// GCC 12 warns about its own intrinsics that have no mask.
constexpr __mmask16 all = 0xffff;

FAFNIR_VNNI inline __m128i sixteen(const std::uint8_t* bytes) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
}
FAFNIR_VNNI inline Ints counts_at(const std::uint8_t* bytes) {
  return Ints(_mm512_maskz_cvtepu8_epi32(all, sixteen(bytes)));
}
/// Rounds values that are not negative, and caps them.
FAFNIR_VNNI inline void put_counts(Floats values, std::uint8_t* bytes) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(bytes),
                   _mm512_maskz_cvtusepi32_epi8(all, _mm512_maskz_cvtps_epi32(all, values)));
}

/// With the intrinsic, GCC 12 moves each sum to another register and back.
FAFNIR_VNNI inline void add_products(Ints& sums, Ints of_unsigned, Ints of_signed) {
  asm("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(of_unsigned), "v"(of_signed));
}
FAFNIR_VNNI inline Ints in_every_lane(const void* four_bytes) {
  std::int32_t word = 0;
  std::memcpy(&word, four_bytes, sizeof word);
  return Ints{} + word;
}

/// A board as cells, with a blank one after each row and a margin at both ends, so that every tap
/// is a fixed step. Its numbers lie by panel, cell and channel.
struct Frame {
  explicit Frame(const Shape& shape)
      : stride(shape.width + 1),
        margin(stride + 1),
        cells((shape.height * stride + run - 1) / run * run),
        span(cells + quad + 2 * margin),
        points(shape.height * shape.width),
        point_of(cells, -1) {
    for (int point = 0; point < points; ++point) point_of[cell_of(point)] = point;
  }

  int cell_of(int point) const { return point + point / (stride - 1); }
  std::ptrdiff_t size(int channels) const { return std::ptrdiff_t{span} * channels; }
  std::ptrdiff_t at(int cell, int channel) const {
    return (channel / panel * span + margin + cell) * panel + channel % panel;
  }

  int stride;
  int margin;
  int cells;
  int span;
  int points;
  /// -1 for a blank cell.
  std::vector<int> point_of;
};

/// Kept apart from what is done with the sums, which would push some out of the registers.
FAFNIR_VNNI __attribute__((noinline)) inline void multiply_run(const Frame& frame,
                                                               const std::uint8_t* cells,
                                                               int inputs, const Ints* weights,
                                                               Ints* results) {
  Ints sums[2 * run] = {};
  for (int part = 0; part < 3 * inputs / panel; ++part) {
    const std::uint8_t* row = cells + frame.at((part % 3 - 1) * frame.stride - 1, part / 3 * panel);
#pragma GCC unroll 1
    for (int i = 0; i < 3 * panel; i += quad, weights += 2) {
#pragma GCC unroll 13
      for (int cell = 0; cell < run; ++cell) {
        const Ints counts = in_every_lane(row + cell * panel + i);
        add_products(sums[2 * cell], counts, weights[0]);
        add_products(sums[2 * cell + 1], counts, weights[1]);
      }
    }
  }
#pragma GCC unroll 26
  for (int i = 0; i < 2 * run; ++i) results[i] = sums[i];
}

/// One panel of outputs. Their weights lie by panel of inputs, tap, quad of inputs, output and
/// input. `put` gets each cell that is not blank, with its two vectors of sums.
template <class Put>
FAFNIR_VNNI inline __attribute__((always_inline)) void multiply(const Frame& frame,
                                                                const std::uint8_t* board,
                                                                int inputs,
                                                                const std::int8_t* weights,
                                                                const Put& put) {
  const int* const point_of = frame.point_of.data();
  alignas(64) Ints sums[2 * run];
  for (int first = 0; first < frame.cells; first += run) {
    multiply_run(frame, board + first * panel, inputs, reinterpret_cast<const Ints*>(weights),
                 sums);
    for (int i = 0; i < run; ++i) {
      if (point_of[first + i] >= 0) put(first + i, sums[2 * i], sums[2 * i + 1]);
    }
  }
}

/// Sums over the board, as the kernels' gradient is, need four cells' numbers side by side. Cells
/// that are a quarter of the board apart stay so under every tap.
class KernelGradient {
 public:
  explicit KernelGradient(const Frame& frame)
      : frame_(frame),
        quarter_((frame.cells + quad - 1) / quad),
        inputs_((quarter_ + 2 * frame.margin) * panel),
        errors_(quarter_ * panel) {}

  /// For one panel of each. The errors have 128 added, and the gradient lies by tap, input and
  /// output, with so many `channels`.
  FAFNIR_VNNI void add(const std::uint8_t* inputs, const std::uint8_t* errors, float step,
                       float* gradient, int channels) {
    zip(inputs - frame_.margin * panel, 0, inputs_);
    zip(errors, 0x80808080, errors_);
    for (int tap = 0; tap < taps; ++tap) {
      const int shift = tap / 3 * frame_.stride + tap % 3;
      for (int input = 0; input < panel; input += rows) {
        add_rows(&inputs_[shift * panel + input], step,
                 gradient + (tap * channels + input) * channels, channels);
      }
    }
  }

 private:
  static constexpr int rows = 8;

  FAFNIR_VNNI void zip(const std::uint8_t* bytes, std::uint32_t flipped,
                       AlignedVector<std::uint32_t>& quads) const {
    const std::ptrdiff_t apart = quarter_ * panel;
    std::uint32_t* const end = quads.data() + quads.size();
    for (std::uint32_t* to = quads.data(); to < end; to += lanes, bytes += lanes) {
      Bits four{};
      for (int i = 0; i < quad; ++i) four |= Bits(counts_at(bytes + i * apart)) << 8 * i;
      *reinterpret_cast<Bits*>(to) = four ^ flipped;
    }
  }

  FAFNIR_VNNI void add_rows(const std::uint32_t* inputs, float step, float* gradient,
                            int channels) const {
    Ints sums[rows][2] = {};
    const Ints* errors = reinterpret_cast<const Ints*>(errors_.data());
    for (int cell = 0; cell < quarter_; ++cell, inputs += panel, errors += 2) {
#pragma GCC unroll 8
      for (int row = 0; row < rows; ++row) {
        const Ints counts = in_every_lane(inputs + row);
        add_products(sums[row][0], counts, errors[0]);
        add_products(sums[row][1], counts, errors[1]);
      }
    }
#pragma GCC unroll 16
    for (int i = 0; i < 2 * rows; ++i) {
      floats(gradient + i / 2 * channels + i % 2 * lanes) += step * floats(sums[i / 2][i % 2]);
    }
  }

  const Frame& frame_;
  int quarter_;
  AlignedVector<std::uint32_t> inputs_;
  AlignedVector<std::uint32_t> errors_;
};

}  // namespace fafnir::vnni
