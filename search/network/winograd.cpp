#include "search/network/winograd.h"

#include <array>
#include <cstdlib>

namespace fafnir {
namespace {

using Weights = WinogradWeights;
constexpr int most_activation = Convolution::most_activation;

/// One input's weights in a row of a kernel.
struct Taps {
  int left, middle, right;

  /// By term. They are exact if the three add up to an even number.
  std::array<int, Weights::terms> transformed() const {
    return {left, (left + middle + right) / 2, (left - middle + right) / 2, right};
  }
};

/// What one 16-bit lane adds up in a run: two inputs of each quad, for one output.
using Lane = std::array<std::array<Taps, 2>, Weights::run_quads>;

/// `first` is the left weight of the lane's first input.
Lane lane_at(const std::int8_t* first, int inputs) {
  Lane lane{};
  for (int i = 0; i < 2 * Weights::run_quads; ++i) {
    const std::int8_t* left = first + i / 2 * quad + i % 2;
    lane[i / 2][i % 2] = {left[0], left[inputs], left[2 * inputs]};
  }
  return lane;
}

/// No multiplication may saturate, and the lane's sums must lie within a span of 16 bits.
bool is_exact(const Lane& lane) {
  int span = 0;
  for (const auto& pair : lane) {
    for (const auto [left, middle, right] : pair) {
      if ((left + middle + right) % 2 != 0) return false;
      span += most_activation * (std::abs(left) + std::abs(middle) + std::abs(right));
    }
    for (int term = 0; term < Weights::terms; ++term) {
      if (std::abs(pair[0].transformed()[term]) + std::abs(pair[1].transformed()[term]) > INT8_MAX)
        return false;
    }
  }
  return span <= UINT16_MAX;
}

/// Enters a lane into its run, and returns what its sums are shifted by to fit a signed word.
int enter(const Lane& lane, int place, Weights::Run& run) {
  int shift = INT16_MIN;
  std::array<int, Weights::terms> totals{};
  for (int i = 0; i < 2 * Weights::run_quads; ++i) {
    const Taps& taps = lane[i / 2][i % 2];
    for (const int tap : {taps.left, taps.middle, taps.right}) {
      if (tap < 0) shift -= most_activation * tap;
    }
    for (int term = 0; term < Weights::terms; ++term) {
      run.weights[i / 2][term][2 * place + i % 2] =
          static_cast<std::int8_t>(taps.transformed()[term]);
      totals[term] += taps.transformed()[term];
    }
  }
  // Their sum and their difference also take back the offsets of the terms.
  const int left = shift - Weights::offset * (totals[0] + totals[2]);
  const int right = shift - Weights::offset * (totals[3] - totals[2]);
  run.starts[0][place] = static_cast<std::uint16_t>((left + right) / 2);
  run.starts[1][place] = static_cast<std::uint16_t>((left - right) / 2);
  return shift;
}

}  // namespace

std::optional<Weights> winograd_weights(std::span<const std::int8_t> by_output, int inputs) {
  if (inputs % channel_block != 0) return std::nullopt;
  const int outputs = static_cast<int>(by_output.size()) / (9 * inputs);
  const int runs_in_row = inputs / channel_block;
  const int runs = 3 * runs_in_row;
  Weights weights{AlignedVector<Weights::Run>(outputs / channel_block * runs),
                  std::vector(outputs, 0)};
  for (int output = 0; output < outputs; ++output) {
    for (int run = 0; run < runs; ++run) {
      const int row = 3 * output + run / runs_in_row;
      const int first = 3 * row * inputs + run % runs_in_row * channel_block;
      for (int half = 0; half < 2; ++half) {
        const Lane lane = lane_at(&by_output[first + 2 * half], inputs);
        if (!is_exact(lane)) return std::nullopt;
        weights.bases[output] -= enter(lane, output % channel_block * 2 + half,
                                       weights.runs[output / channel_block * runs + run]);
      }
    }
  }
  return weights;
}

}  // namespace fafnir
