// The learner's and the teacher's 3x3 convolutions in 16-bit floats, on Intel's matrix unit.
// PyTorch's own are slow with few channels, and pass over the memory again for each bias, skip
// connection and ReLU. amx.py calls these.

#include "search/simd/amx.h"

extern "C" bool amx_is_usable() { return fafnir::amx::is_usable(); }

#ifdef __x86_64__

#include <immintrin.h>

#include <algorithm>
#include <array>

#include "scripts/training/convolutions.h"
#include "search/network/layers.h"

#define FAFNIR_WIDE __attribute__((target("avx512f,avx512bw,avx512vl,avx512bf16")))

namespace fafnir {
namespace {

using Bfloat = std::uint16_t;
constexpr int taps = 9;
/// The cells that are multiplied at once.
constexpr int run = 2 * amx::rows;
constexpr int half = panel / 2;
/// GCC 12 warns about its own intrinsics that have no mask.
constexpr __mmask16 all = 0xffff;

/// One panel of a point's channels.
struct alignas(64) Cell {
  __m512i bits;
};
/// Two cells with their numbers in turn, as the matrix unit wants its right factor.
using Pair = std::array<Cell, 2>;

FAFNIR_WIDE Pair zipped(Cell even, Cell odd) {
  return {_mm512_unpacklo_epi16(even.bits, odd.bits), _mm512_unpackhi_epi16(even.bits, odd.bits)};
}

/// The channel at each place of a pair.
constexpr int unzipped(int place) { return place % half / 4 * 8 + place / half * 4 + place % 4; }

FAFNIR_WIDE Cell cell_at(const Bfloat* numbers) { return {_mm512_loadu_si512(numbers)}; }

FAFNIR_WIDE __m512 floats_at(const void* numbers) {
  const __m256i bits = _mm256_loadu_si256(static_cast<const __m256i*>(numbers));
  return __m512(_mm512_maskz_slli_epi32(all, _mm512_maskz_cvtepu16_epi32(all, bits), 16));
}

/// A board by panel and cell, with a border of zeros.
class Board {
 public:
  Board(const Shape& shape, int channels)
      : shape_(shape),
        channels_(channels),
        cells_(static_cast<std::size_t>(panels()) * length(), Cell{}) {}

  int panels() const { return channels_ / panel; }
  int stride() const { return shape_.width + 1; }
  int first() const { return stride() + 1; }
  int end() const { return stride() * (shape_.height + 1); }
  int length() const { return end() + stride() + run + 2; }
  int offset(int tap) const { return (tap / 3 - 1) * stride() + tap % 3 - 1; }
  const Cell* at(int part, int cell) const { return &cells_[part * length() + cell]; }

  /// `get` takes the index of a panel's first number in the batch.
  template <class Get>
  FAFNIR_WIDE void fill(std::ptrdiff_t board, const Get& get) {
    std::ptrdiff_t index = board * shape_.height * shape_.width * channels_;
    for (int row = first(); row < end(); row += stride()) {
      for (int cell = row; cell < row + shape_.width; ++cell) {
        for (int part = 0; part < panels(); ++part, index += panel) {
          cells_[part * length() + cell] = get(index);
        }
      }
    }
  }

 private:
  Shape shape_;
  int channels_;
  AlignedVector<Cell> cells_;
};

[[gnu::always_inline]] FAFNIR_WIDE inline void write_point(const Forward<Bfloat>& step, std::ptrdiff_t index, const float* sums,
                             const float* bias) {
  __m512 values[2];
  for (int i = 0; i < 2; ++i) {
    values[i] = _mm512_load_ps(sums + i * half);
    if (bias != nullptr) values[i] += _mm512_loadu_ps(bias + i * half);
    if (step.skip != nullptr) values[i] += floats_at(step.skip + index + i * half);
    // In this order a NaN stays one, so that divergence shows.
    if (step.rectifies) values[i] = _mm512_maskz_max_ps(all, __m512{}, values[i]);
  }
  _mm512_storeu_si512(step.output + index, __m512i(_mm512_cvtne2ps_pbh(values[1], values[0])));
}

/// One panel of outputs. The vector units finish a run while the next is multiplied.
FAFNIR_WIDE void convolve_panel(const Shape shape, const Forward<Bfloat> step, const Board& input,
                                std::ptrdiff_t board, int output) {
  const float* bias = step.bias != nullptr ? step.bias + board * shape.outputs + output : nullptr;
  std::ptrdiff_t index = board * shape.height * shape.width * shape.outputs + output;
  amx::Sums<float> sums;
  int cell = input.first();
  int border = cell + shape.width;
  const auto finish = [&](int start, int count) FAFNIR_WIDE {
    for (const int stop = std::min({cell + count, start, input.end()}); cell < stop; ++cell) {
      if (cell == border) {
        border += input.stride();
        continue;
      }
      write_point(step, index, sums.values[cell + run - start], bias);
      index += shape.outputs;
    }
  };
  int start = cell;
  for (; start < input.end(); start += run) {
    amx::clear_sums();
    const Bfloat* weights = step.weights + output * taps * shape.inputs;
    for (int part = 0; part < input.panels(); ++part) {
      for (int tap = 0; tap < taps; ++tap, weights += panel * panel) {
        amx::add_product<amx::Numbers::bfloats>(
            {input.at(part, start + input.offset(tap)), amx::rows * sizeof(Cell), sizeof(Cell)},
            {weights, sizeof(Cell), sizeof(Pair)});
        finish(start, 4);
      }
    }
    sums.store();
  }
  finish(start, run);
}

FAFNIR_WIDE void convolve(const Shape& shape, const Forward<Bfloat>& step, int thread) {
  const amx::Registers registers(sizeof(Cell));
  Board input(shape, shape.inputs);
  for (int board = thread; board < shape.boards; board += shape.threads) {
    input.fill(board, [&](std::ptrdiff_t i) FAFNIR_WIDE { return cell_at(step.input + i); });
    for (int output = 0; output < shape.outputs; output += panel) {
      convolve_panel(shape, step, input, board, output);
    }
  }
}

/// A run of cells as a left factor: a row for each channel, in the order of a pair.
FAFNIR_WIDE void transpose(const Cell* cells, Cell* rows) {
  const __m512i low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const __m512i high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
  for (int side = 0; side < 2; ++side) {
    std::array<Cell, half> square;
    for (int i = 0; i < half; ++i) square[i] = zipped(cells[2 * i], cells[2 * i + 1])[side];
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
      const auto old = square;
      for (int i = 0; i < half / 2; ++i) {
        square[2 * i].bits = _mm512_permutex2var_epi32(old[i].bits, low, old[i + 8].bits);
        square[2 * i + 1].bits = _mm512_permutex2var_epi32(old[i].bits, high, old[i + 8].bits);
      }
    }
    std::ranges::copy(square, rows + side * half);
  }
}

/// The gradient of the kernels, summed over boards.
class KernelGradient {
 public:
  KernelGradient(const Shape& shape, const Board& board)
      : shape_(shape),
        sums_(taps * (shape.inputs / panel) * (shape.outputs / panel)),
        pairs_(board.length()),
        rows_(static_cast<std::size_t>(shape.outputs / panel) * board.length()) {}

  FAFNIR_WIDE void add(const Board& input, const Board& errors) {
    for (int part = 0; part < errors.panels(); ++part) {
      for (int start = input.first(); start < input.end(); start += run) {
        transpose(errors.at(part, start), &rows_[part * input.length() + start]);
      }
    }
    amx::Sums<float>* sums = sums_.data();
    for (int part = 0; part < input.panels(); ++part) {
      const Cell* cells = input.at(part, 0);
      for (int i = 0; i + 1 < input.length(); ++i) pairs_[i] = zipped(cells[i], cells[i + 1]);
      for (int i = 0; i < errors.panels() * taps; ++i, ++sums) {
        sums->load();
        for (int start = input.first(); start < input.end(); start += run) {
          amx::add_product<amx::Numbers::bfloats>(
              {&rows_[i / taps * input.length() + start], half * sizeof(Cell), sizeof(Cell)},
              {&pairs_[start + input.offset(i % taps)], sizeof(Cell), 2 * sizeof(Pair)});
        }
        sums->store();
      }
    }
  }

  void write(float* gradient) const {
    const amx::Sums<float>* sums = sums_.data();
    for (int input = 0; input < shape_.inputs; input += panel) {
      for (int i = 0; i < shape_.outputs / panel * taps; ++i, ++sums) {
        float* to = gradient + (i % taps * shape_.inputs + input) * shape_.outputs + i / taps * panel;
        for (int row = 0; row < panel; ++row) {
          for (int column = 0; column < panel; ++column) {
            to[unzipped(column) * shape_.outputs + unzipped(row)] = sums->values[row][column];
          }
        }
      }
    }
  }

 private:
  Shape shape_;
  std::vector<amx::Sums<float>> sums_;
  std::vector<Pair> pairs_;
  std::vector<Cell> rows_;
};

}  // namespace

/// What a rectified convolution took and gave, and the gradients. What the input gets by a skip
/// connection is `of_bypass`. That, `of_input` and `of_skip` may be null. `of_kernels` has room for
/// each thread's share.
struct Backward {
  const Bfloat* input;
  const Bfloat* reversed_weights;
  const Bfloat* output;
  const Bfloat* of_output;
  const Bfloat* of_bypass;
  Bfloat* of_input;
  Bfloat* of_skip;
  float* of_bias;
  float* of_kernels;
};

namespace {

FAFNIR_WIDE void sum_cells(const Board& board, float* sums) {
  for (int part = 0; part < board.panels(); ++part, sums += panel) {
    __m512 low = _mm512_setzero_ps();
    __m512 high = low;
    for (int cell = board.first(); cell < board.end(); ++cell) {
      const auto* numbers = reinterpret_cast<const Bfloat*>(board.at(part, cell));
      low += floats_at(numbers);
      high += floats_at(numbers + half);
    }
    _mm512_storeu_ps(sums, low);
    _mm512_storeu_ps(sums + half, high);
  }
}

FAFNIR_WIDE void propagate(const Shape& shape, const Backward step, int thread) {
  const amx::Registers registers(sizeof(Cell));
  Shape reversed = shape;
  std::swap(reversed.inputs, reversed.outputs);
  const Forward<Bfloat> back{nullptr, step.reversed_weights, nullptr, step.of_bypass, step.of_input, false};
  Board input(shape, shape.inputs);
  Board errors(shape, shape.outputs);
  KernelGradient gradient(shape, input);
  for (int board = thread; board < shape.boards; board += shape.threads) {
    input.fill(board, [&](std::ptrdiff_t i) FAFNIR_WIDE { return cell_at(step.input + i); });
    errors.fill(board, [&](std::ptrdiff_t i) FAFNIR_WIDE {
      const __mmask32 fired = _mm512_cmpgt_epi16_mask(cell_at(step.output + i).bits, __m512i{});
      const Cell error{_mm512_maskz_loadu_epi16(fired, step.of_output + i)};
      if (step.of_skip != nullptr) _mm512_storeu_si512(step.of_skip + i, error.bits);
      return error;
    });
    sum_cells(errors, step.of_bias + board * shape.outputs);
    gradient.add(input, errors);
    for (int output = 0; step.of_input != nullptr && output < shape.inputs; output += panel) {
      convolve_panel(reversed, back, errors, board, output);
    }
  }
  gradient.write(step.of_kernels + thread * taps * shape.inputs * shape.outputs);
}

/// Each channel's mean and maximum, and the point where that lies.
FAFNIR_WIDE void pool(const Shape& shape, const Bfloat* boards, float* summary, int* peaks) {
  const int points = shape.height * shape.width;
  const std::ptrdiff_t channels = shape.inputs;
  for (std::ptrdiff_t i = 0; i < shape.boards * channels; i += half) {
    const Bfloat* numbers = boards + i / channels * points * channels + i % channels;
    __m512 sum{};
    __m512 most{};
    __m512i peak{};
    for (int point = 0; point < points; ++point, numbers += channels) {
      const __m512 value = floats_at(numbers);
      sum += value;
      peak = _mm512_mask_set1_epi32(peak, _mm512_cmp_ps_mask(value, most, _CMP_GT_OQ), point);
      most = _mm512_maskz_max_ps(all, value, most);
    }
    float* const mean = summary + i + i / channels * channels;
    _mm512_storeu_ps(mean, sum / static_cast<float>(points));
    _mm512_storeu_ps(mean + channels, most);
    _mm512_storeu_si512(peaks + i, peak);
  }
}

}  // namespace

extern "C" {

void amx_pool(const Shape& shape, const Bfloat* boards, float* summary, int* peaks) {
  pool(shape, boards, summary, peaks);
}

/// The weights lie by panel of outputs, panel of inputs, tap, pair of inputs, output and input.
void amx_convolve(const Shape& shape, const Forward<Bfloat>& step) {
  on_threads(shape.threads, [&](int thread) { convolve(shape, step, thread); });
}

void amx_propagate(const Shape& shape, const Backward& step) {
  on_threads(shape.threads, [&](int thread) { propagate(shape, step, thread); });
}
}

}  // namespace fafnir

#endif
