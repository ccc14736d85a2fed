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

/// `first` is the index of the left weight of the lane's first input.
Lane lane_at(const Convolution& layer, int first) {
  const int column = layer.inputs * layer.outputs;
  Lane lane{};
  for (int i = 0; i < 2 * Weights::run_quads; ++i) {
    const std::int8_t* left = &layer.weights[first + i / 2 * quad * layer.outputs + i % 2];
    lane[i / 2][i % 2] = {left[0], left[column], left[2 * column]};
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
    const std::array first = pair[0].transformed();
    const std::array second = pair[1].transformed();
    for (int term = 0; term < Weights::terms; ++term) {
      if (std::abs(first[term]) + std::abs(second[term]) > INT8_MAX) return false;
    }
  }
  return span <= UINT16_MAX;
}

/// Enters the lane for that output and half of a quad into its run.
void enter(const Lane& lane, int output, int half, Weights::Run& run, Weights& weights) {
  const int place = output % channel_block * 2 + half;
  // So that its sums fit a signed word.
  int shift = INT16_MIN;
  std::array<int, Weights::terms> totals{};
  for (int i = 0; i < 2 * Weights::run_quads; ++i) {
    const Taps& taps = lane[i / 2][i % 2];
    for (const int tap : {taps.left, taps.middle, taps.right}) {
      if (tap < 0) shift -= most_activation * tap;
    }
    const std::array transformed = taps.transformed();
    for (int term = 0; term < Weights::terms; ++term) {
      run.weights[i / 2][term][2 * place + i % 2] = static_cast<std::int8_t>(transformed[term]);
      totals[term] += transformed[term];
    }
  }
  // The sum and the difference of the two starts take back the offsets of the terms.
  const int left = -Weights::offset * (totals[0] + totals[2]);
  const int right = -Weights::offset * (totals[3] - totals[2]);
  weights.starts[0][output] += (left + right) / 2;
  weights.starts[1][output] += (left - right) / 2;
  run.starts[0][place] = static_cast<std::uint16_t>((left + right) / 2 + shift);
  run.starts[1][place] = static_cast<std::uint16_t>((left - right) / 2);
  weights.bases[output] -= shift;
}

std::optional<Weights> transform(const Convolution& layer) {
  if (layer.side != 3 || layer.inputs % channel_block != 0) return std::nullopt;
  const int outputs = layer.outputs;
  const int runs_in_row = layer.inputs / channel_block;
  const int runs = 3 * runs_in_row;
  const std::vector zeros(outputs, 0);
  Weights weights{
      AlignedVector<Weights::Run>(outputs / channel_block * runs), zeros, {zeros, zeros}};
  for (int output = 0; output < outputs; ++output) {
    for (int run = 0; run < runs; ++run) {
      const int tap = run / runs_in_row * 3 * layer.inputs + run % runs_in_row * channel_block;
      for (int half = 0; half < 2; ++half) {
        const Lane lane = lane_at(layer, tap * outputs + output * quad + 2 * half);
        if (!is_exact(lane)) return std::nullopt;
        enter(lane, output, half, weights.runs[output / channel_block * runs + run], weights);
      }
    }
  }
  return weights;
}

}  // namespace

const Weights* winograd_weights(const Convolution& layer) {
  Convolution::Transformed& transformed = *layer.transformed;
  std::call_once(transformed.made, [&] { transformed.weights = transform(layer); });
  return transformed.weights ? &*transformed.weights : nullptr;
}

}  // namespace fafnir
