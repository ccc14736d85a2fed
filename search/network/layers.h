#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// The parts of a network, laid out for the kernels.

namespace fafnir {

/// A vector load that straddles two cache lines costs twice as much.
template <class T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  CacheAligned() = default;
  template <class Other>
  CacheAligned(const CacheAligned<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(operator new(count * sizeof(T), line)); }
  void deallocate(T* items, std::size_t /*count*/) { operator delete(items, line); }
  bool operator==(const CacheAligned&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, CacheAligned<T>>;

/// A fully connected layer in floats.
struct Dense {
  /// All outputs' weights for the first input, then those for the second.
  std::vector<float> weights;
  std::vector<float> bias;
};

/// Outputs come in multiples of this.
inline constexpr int channel_block = 32;
/// The inputs that one lane multiplies and adds in a step.
inline constexpr int quad = 4;

/// A 3x3 convolution's weights for the method of search/simd/winograd-inl.h.
struct WinogradWeights {
  static constexpr int terms = 4;
  /// Added to a difference of activations, as the multiplier takes no negative ones.
  static constexpr int offset = 128;
  static constexpr int run_quads = channel_block / quad;

  /// A block of inputs in one row, for a block of outputs.
  struct Run {
    /// What its 16-bit sums of terms 1 and 2 start from, by output and half of a quad.
    std::uint16_t starts[2][2 * channel_block];
    /// Last by output, and input within the quad.
    std::int8_t weights[run_quads][terms][channel_block * quad];
  };

  /// By block of outputs, row and block of inputs.
  AlignedVector<Run> runs;
  /// For each output, what takes back the starts of its runs.
  std::vector<std::int32_t> bases;
  /// For each output, what a dot product's sums of terms 1 and 2 start from, over all runs.
  std::array<std::vector<std::int32_t>, 2> starts;
};

/// The activations round a couple of neighbouring points, as that method multiplies them.
struct WinogradTerms {
  /// The kernels may read so many beyond the last.
  static constexpr int to_spare = 5;

  std::uint8_t values[WinogradWeights::terms][channel_block];
};

/// A convolution in 8 bits, with its activation function.
struct Convolution {
  /// With more, AVX2's 8-bit multiplication would saturate where VNNI's does not.
  static constexpr int most_activation = 127;

  /// A game needs them for one tower at most, so `winograd_weights` makes them on first use.
  struct Transformed {
    std::once_flag made;
    std::optional<WinogradWeights> weights;
  };

  int side = 0;
  int inputs = 0;
  int outputs = 0;
  /// By row, column, quad of inputs, output, and input within the quad.
  AlignedVector<std::int8_t> weights;
  /// For so many quads in a row, no input can make the sums of their halves overflow 16 bits. It
  /// divides the quads of a kernel's row.
  int quads_in_16_bits = 1;
  /// For each output, the factors on its sum and on the skip connection.
  std::vector<float> scale;
  std::vector<float> carry;
  /// Gives each output's bias. Its inputs, if any, are facts about the whole board.
  Dense context;
  std::shared_ptr<Transformed> transformed = std::make_shared<Transformed>();
};

/// Where a board's points lie in a buffer of activations. A cell holds one byte for each channel.
/// The cells round the board stay zero.
struct Grid {
  /// The kernels may read `cells` up to a multiple of this; the last cell fills the rest.
  static constexpr int tile_multiple = 36;
  /// They may also read so many cells beyond the last border.
  static constexpr int cells_to_spare = 32;

  int stride;
  int points;
  const std::int32_t* cells;

  int width() const { return stride - 1; }
  int height() const { return points / width(); }
  int couples_in_row() const { return stride / 2; }
};

/// One convolution's work. The buffers are distinct, and `skip` may be null.
struct ConvolutionStep {
  const Convolution& layer;
  Grid grid;
  const float* bias;
  const std::uint8_t* input;
  const std::uint8_t* skip;
  std::uint8_t* output;
  /// Room for each block of inputs and each couple of points, with the borders above and below.
  /// Without it the plain method is used.
  WinogradTerms* terms = nullptr;
};

/// The SIMD code of the network. All instruction sets give the same results, bit for bit.
struct NetworkKernels {
  /// The extension that multiplies the bytes, such as "AVX-VNNI".
  std::string_view multiplier;
  void (*convolve)(const ConvolutionStep& step);
  /// Writes each channel's mean, and then each one's maximum.
  void (*pool)(const std::uint8_t* activations, Grid grid, int channels, float* summary);
  /// For each point, the sum of its channels times `weights`.
  void (*project)(const std::uint8_t* activations, Grid grid, std::span<const std::int16_t> weights,
                  std::int32_t* sums);
  /// Takes as many inputs as the layer has.
  void (*apply_dense)(const Dense& layer, const float* inputs, float* outputs);
  /// Replaces each value with e to its power. `count` is rounded up to a multiple of 16.
  void (*exponentiate)(float* values, int count);
};

}  // namespace fafnir
