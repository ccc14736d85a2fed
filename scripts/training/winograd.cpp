// The learner's and the teacher's 3x3 convolutions, by Winograd's method. PyTorch has only the
// direct one on a processor, which takes four times the multiplications. winograd.py calls these.

#include <array>
#include <cstddef>

#include "scripts/training/convolutions.h"
#include "search/network/layers.h"

#ifndef FAFNIR_WINOGRAD_ONCE
#define FAFNIR_WINOGRAD_ONCE
namespace fafnir {

/// A tile of 5x5 points leaves little over on 9x9, 13x13 and 19x19. With its border it has 7x7.
constexpr int tile_side = 5;
constexpr int patch_side = tile_side + 2;
constexpr int frequencies = patch_side * patch_side;
/// The tiles that are multiplied at once. Their transforms stay in the cache.
constexpr int batch_tiles = 24;

/// `bias` has a row for each board. It and `skip` may be null.
struct Forward {
  const float* input;
  const float* weights;
  const float* bias;
  const float* skip;
  float* output;
  bool rectifies;
};

template <int rows, int columns>
using Matrix = std::array<std::array<float, columns>, rows>;

/// Where the polynomials are evaluated, besides at infinity.
constexpr std::array<float, patch_side - 1> nodes{0, 1, -1, 2, -2, 0.5F};

/// Evaluates a polynomial with so many terms at each node.
template <int terms>
constexpr Matrix<patch_side, terms> evaluation() {
  Matrix<patch_side, terms> matrix{};
  for (int row = 0; row < patch_side - 1; ++row) {
    matrix[row][0] = 1;
    for (int i = 1; i < terms; ++i) matrix[row][i] = matrix[row][i - 1] * nodes[row];
  }
  matrix.back().back() = 1;
  return matrix;
}

template <std::size_t rows, std::size_t columns>
constexpr auto transposed(const std::array<std::array<float, columns>, rows>& matrix) {
  Matrix<columns, rows> result{};
  for (std::size_t i = 0; i < rows * columns; ++i) {
    result[i % columns][i / columns] = matrix[i / columns][i % columns];
  }
  return result;
}

/// Each row is the polynomial that vanishes at all the other nodes.
constexpr auto of_patch = [] {
  Matrix<patch_side, patch_side> matrix{};
  for (int row = 0; row < patch_side; ++row) {
    matrix[row][0] = 1;
    for (int node = 0; node < patch_side - 1; ++node) {
      for (int i = patch_side - 1; i >= 0 && node != row; --i) {
        matrix[row][i] = (i > 0 ? matrix[row][i - 1] : 0) - nodes[node] * matrix[row][i];
      }
    }
  }
  return matrix;
}();
/// With the denominators of Lagrange's interpolation.
constexpr auto of_kernel = [] {
  auto matrix = evaluation<3>();
  for (int row = 0; row < patch_side - 1; ++row) {
    for (int node = 0; node < patch_side - 1; ++node) {
      for (float& entry : matrix[row]) entry /= node == row ? 1 : nodes[row] - nodes[node];
    }
  }
  return matrix;
}();
constexpr auto of_tile = evaluation<tile_side>();
constexpr auto to_tile = transposed(of_tile);
constexpr auto to_kernel = transposed(of_kernel);

constexpr int tiles_along(int points) { return (points + tile_side - 1) / tile_side; }
constexpr int tiles_a_board(const Shape& shape) {
  return tiles_along(shape.width) * tiles_along(shape.height);
}
constexpr int tiles_of(const Shape& shape) { return shape.boards * tiles_a_board(shape); }

/// For a tile and a border round it, the number of each point in the batch, or -1 off the board.
template <int border>
auto points_of(const Shape& shape, int tile) {
  constexpr int side = tile_side + 2 * border;
  const int board = tile / tiles_a_board(shape);
  const int top = tile % tiles_a_board(shape) / tiles_along(shape.width) * tile_side - border;
  const int left = tile % tiles_along(shape.width) * tile_side - border;
  std::array<std::ptrdiff_t, side * side> points;
  for (int y = top, i = 0; y < top + side; ++y) {
    for (int x = left; x < left + side; ++x, ++i) {
      const bool is_on =
          board < shape.boards && y >= 0 && y < shape.height && x >= 0 && x < shape.width;
      points[i] = is_on ? (board * shape.height + y) * shape.width + x : -1;
    }
  }
  return points;
}

/// A batch of tiles after the transform: by frequency, tile and channel.
struct Spectra {
  explicit Spectra(int channel_count)
      : channels(channel_count),
        stride(batch_tiles * channels + 16),
        values(frequencies * stride) {}
  float* at(int frequency, int tile = 0) { return &values[frequency * stride + tile * channels]; }

  std::ptrdiff_t channels;
  /// Not a round number, or all frequencies would compete for the same sets of the cache.
  std::ptrdiff_t stride;
  AlignedVector<float> values;
};

}  // namespace fafnir
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scripts/training/winograd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, panel / 2>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr int lanes = hn::MaxLanes(tag);

/// One row of a constant matrix times a column. Unrolled, its zeros cost nothing.
template <std::size_t count>
HWY_INLINE Vector dot(const std::array<float, count>& row, const Vector* column) {
  Vector sum = hn::Zero(tag);
  bool is_first = true;
  HWY_UNROLL(7)
  for (std::size_t i = 0; i < count; ++i) {
    if (row[i] == 0) continue;
    const Vector factor = hn::Set(tag, row[i]);
    sum = is_first ? factor * column[i] : hn::MulAdd(factor, column[i], sum);
    is_first = false;
  }
  return sum;
}

/// Applies the matrix to the rows and to the columns of a square of vectors.
template <const auto& matrix, class Get, class Put>
HWY_INLINE void transform(const Get& get, const Put& put) {
  constexpr int to = matrix.size();
  constexpr int from = matrix[0].size();
  Vector half[to][from];
  for (int y = 0; y < from; ++y) {
    Vector row[from];
    HWY_UNROLL(7)
    for (int x = 0; x < from; ++x) row[x] = get(y * from + x);
    HWY_UNROLL(7)
    for (int x = 0; x < to; ++x) half[x][y] = dot(matrix[x], row);
  }
  for (int x = 0; x < to; ++x) {
    HWY_UNROLL(7)
    for (int y = 0; y < to; ++y) put(y * to + x, dot(matrix[y], half[x]));
  }
}

template <const auto& matrix, int border>
void transform_tiles(const Shape& shape, int first_tile, const float* boards, Spectra& spectra) {
  for (int tile = 0; tile < batch_tiles; ++tile) {
    const auto points = points_of<border>(shape, first_tile + tile);
    const std::ptrdiff_t channels = spectra.channels;
    const std::ptrdiff_t stride = spectra.stride;
    for (int channel = 0; channel < channels; channel += lanes) {
      float* const to = spectra.at(0, tile) + channel;
      transform<matrix>(
          [&](int i) HWY_ATTR {
            return points[i] < 0 ? hn::Zero(tag)
                                 : hn::LoadU(tag, boards + points[i] * channels + channel);
          },
          [&](int i, Vector value) HWY_ATTR { hn::StoreU(value, tag, to + i * stride); });
    }
  }
}

struct Strided {
  const float* values;
  std::ptrdiff_t row_step;
  std::ptrdiff_t column_step;
};

/// A block of a matrix product, two vectors wide, that fits the registers.
template <int rows, bool adds>
HWY_INLINE void multiply(Strided left, const float* right, std::ptrdiff_t right_step, int depth,
                         float* result, std::ptrdiff_t result_step) {
  Vector sums[2 * rows];
  const auto place = [&](int i) { return result + i / 2 * result_step + i % 2 * lanes; };
  HWY_UNROLL(24)
  for (int i = 0; i < 2 * rows; ++i) sums[i] = adds ? hn::LoadU(tag, place(i)) : hn::Zero(tag);
  for (int k = 0; k < depth; ++k, right += right_step, left.values += left.column_step) {
    const Vector low = hn::LoadU(tag, right);
    const Vector high = hn::LoadU(tag, right + lanes);
    HWY_UNROLL(12)
    for (int row = 0; row < rows; ++row) {
      const Vector factor = hn::Set(tag, left.values[row * left.row_step]);
      sums[2 * row] = hn::MulAdd(factor, low, sums[2 * row]);
      sums[2 * row + 1] = hn::MulAdd(factor, high, sums[2 * row + 1]);
    }
  }
  HWY_UNROLL(24)
  for (int i = 0; i < 2 * rows; ++i) hn::StoreU(sums[i], tag, place(i));
}

/// The transformed weights lie by frequency, panel, input and output.
HWY_INLINE std::ptrdiff_t place_of(const Shape& shape, int frequency, int input, int output) {
  const std::ptrdiff_t first = frequency * shape.outputs + output / panel * panel;
  return first * shape.inputs + input * panel + output % panel;
}

void multiply_spectra(const Shape& shape, Spectra& inputs, const float* weights, Spectra& outputs) {
  constexpr int rows = 6;
  for (int frequency = 0; frequency < frequencies; ++frequency) {
    for (int output = 0; output < shape.outputs; output += 2 * lanes) {
      for (int tile = 0; tile < batch_tiles; tile += rows) {
        multiply<rows, false>({inputs.at(frequency, tile), shape.inputs, 1},
                              weights + place_of(shape, frequency, 0, output), panel, shape.inputs,
                              outputs.at(frequency, tile) + output, shape.outputs);
      }
    }
  }
}

void write_tile(const Shape shape, const Forward step, int tile, Spectra& spectra) {
  const auto points = points_of<0>(shape, tile);
  const std::ptrdiff_t stride = spectra.stride;
  const std::ptrdiff_t board = tile / tiles_a_board(shape);
  for (int channel = 0; channel < shape.outputs; channel += lanes) {
    const float* const from = spectra.at(0, tile % batch_tiles) + channel;
    const Vector bias = step.bias != nullptr
                            ? hn::LoadU(tag, step.bias + board * shape.outputs + channel)
                            : hn::Zero(tag);
    transform<to_tile>([&](int i) HWY_ATTR { return hn::LoadU(tag, from + i * stride); },
                       [&](int i, Vector sum) HWY_ATTR {
                         if (points[i] < 0) return;
                         const std::ptrdiff_t at = points[i] * shape.outputs + channel;
                         Vector value = sum + bias;
                         if (step.skip != nullptr) value = value + hn::LoadU(tag, step.skip + at);
                         // In this order a NaN stays one, so that divergence shows.
                         if (step.rectifies)
                           value = hn::IfThenZeroElse(value < hn::Zero(tag), value);
                         hn::StoreU(value, tag, step.output + at);
                       });
  }
}

void convolve(const Shape& shape, const Forward& step, int thread) {
  Spectra inputs(shape.inputs);
  Spectra outputs(shape.outputs);
  for (int first = thread * batch_tiles; first < tiles_of(shape);
       first += shape.threads * batch_tiles) {
    transform_tiles<of_patch, 1>(shape, first, step.input, inputs);
    multiply_spectra(shape, inputs, step.weights, outputs);
    for (int tile = first; tile < first + batch_tiles && tile < tiles_of(shape); ++tile) {
      write_tile(shape, step, tile, outputs);
    }
  }
}

void transform_kernels(const Shape& shape, const float* kernels, float* weights) {
  const std::ptrdiff_t area = shape.inputs * shape.outputs;
  for (int at = 0; at < area; at += lanes) {
    float* const to = weights + place_of(shape, 0, at / shape.outputs, at % shape.outputs);
    transform<of_kernel>([&](int i) HWY_ATTR { return hn::LoadU(tag, kernels + i * area + at); },
                         [&](int i, Vector value)
                             HWY_ATTR { hn::StoreU(value, tag, to + i * area); });
  }
}

/// This thread's share, laid out as the kernels are.
void kernel_gradient(const Shape& shape, const float* input, const float* output_gradient,
                     float* gradient, int thread) {
  constexpr int rows = 4;
  const std::ptrdiff_t area = shape.inputs * shape.outputs;
  const std::ptrdiff_t stride = area + 16;
  AlignedVector<float> sums(frequencies * stride);
  Spectra inputs(shape.inputs);
  Spectra errors(shape.outputs);
  for (int first = thread * batch_tiles; first < tiles_of(shape);
       first += shape.threads * batch_tiles) {
    transform_tiles<of_patch, 1>(shape, first, input, inputs);
    transform_tiles<of_tile, 0>(shape, first, output_gradient, errors);
    for (int frequency = 0; frequency < frequencies; ++frequency) {
      for (int row = 0; row < shape.inputs; row += rows) {
        for (int output = 0; output < shape.outputs; output += 2 * lanes) {
          multiply<rows, true>({inputs.at(frequency) + row, 1, shape.inputs},
                               errors.at(frequency) + output, shape.outputs, batch_tiles,
                               &sums[frequency * stride + row * shape.outputs + output],
                               shape.outputs);
        }
      }
    }
  }
  for (int at = 0; at < area; at += lanes) {
    transform<to_kernel>([&](int i) HWY_ATTR { return hn::LoadU(tag, &sums[i * stride + at]); },
                         [&](int i, Vector value)
                             HWY_ATTR { hn::StoreU(value, tag, gradient + i * area + at); });
  }
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fafnir {

HWY_EXPORT(convolve);
HWY_EXPORT(transform_kernels);
HWY_EXPORT(kernel_gradient);

extern "C" {

void winograd_transform(const Shape& shape, const float* kernels, float* weights) {
  HWY_DYNAMIC_DISPATCH(transform_kernels)(shape, kernels, weights);
}

void winograd_convolve(const Shape& shape, const Forward& step) {
  on_threads(shape.threads, [&](int thread) {
    HWY_DYNAMIC_DISPATCH(convolve)(shape, step, thread);
  });
}

/// `gradients` has room for each thread's share.
void winograd_gradient(const Shape& shape, const float* input, const float* output_gradient,
                       float* gradients) {
  on_threads(shape.threads, [&](int thread) {
    float* const share = gradients + std::ptrdiff_t{9} * thread * shape.inputs * shape.outputs;
    HWY_DYNAMIC_DISPATCH(kernel_gradient)(shape, input, output_gradient, share, thread);
  });
}
}

}  // namespace fafnir
#endif
