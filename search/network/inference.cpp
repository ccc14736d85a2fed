#include "search/network/inference.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace fafnir {
namespace {

/// The kernels' multiple of 16.
constexpr int padded_points = (most_points + 15) / 16 * 16;

/// For each byte, its bits as eight bytes.
constexpr auto spread_bits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) table[byte][bit] = (byte >> bit) & 1;
  }
  return table;
}();

float power_of_e(const NetworkKernels& kernels, float exponent) {
  std::array<float, 16> values{exponent};
  kernels.exponentiate(values.data(), 1);
  return values.front();
}

}  // namespace

Outcome NetworkOutput::outcome(BoardSize size) const {
  const Outcome counted = Utility::of_forecast(size, count_win, margin);
  const float count_chance = std::max(0.0F, 1 - treasure_win - treasure_loss);
  return {std::min(1.0F, treasure_win + count_chance * counted.win), count_chance * margin,
          treasure_win + count_chance * counted.utility, treasure_win, treasure_loss};
}

const NetworkOutput& Inference::evaluate(const Features& features, int symmetry) {
  const Tower* tower = &network_.tower_for(features.globals[Features::treasures_global] != 0,
                                           features.globals[Features::dragons_global] != 0);
  if (std::exchange(tower_, tower) != tower || features.size != size_) fit(features.size);
  load(features, symmetry);
  convolve(tower_->stem, features.globals.data(), input_, nullptr, trunk_);
  for (const Tower::Block& block : tower_->blocks) {
    if (!block.first.context.weights.empty()) summarize(trunk_, features);
    convolve(block.first, summary_.data(), trunk_, nullptr, middle_);
    convolve(block.second, nullptr, middle_, &trunk_, spare_);
    trunk_.swap(spare_);
  }
  summarize(trunk_, features);
  convolve(tower_->head, summary_.data(), trunk_, nullptr, middle_);
  summarize(middle_, features);
  read_globals(read_points(middle_, features), features);
  return output_;
}

/// One empty column serves as both the left and the right border.
void Inference::fit(BoardSize size) {
  size_ = size;
  const int cells = (size.width + 1) * (size.height + 2) + 1 + Grid::cells_to_spare;
  input_.assign(cells * Features::plane_count, 0);
  for (Buffer* buffer : {&trunk_, &middle_, &spare_}) buffer->assign(cells * tower_->channels(), 0);
  const int couples = grid().couples_in_row() * (size.height + 2);
  terms_.resize(tower_->channels() / channel_block * couples + WinogradTerms::to_spare);
  summary_.resize(2 * tower_->channels() + Features::global_count);
  cells_.resize(size.area() + Grid::tile_multiple);
  output_ = {};
}

void Inference::load(const Features& features, int symmetry) {
  const bool transposes = (symmetry & 4) != 0 && size_.is_square();
  const int stride = grid().stride;
  int point = 0;
  for (int y = 0; y < size_.height; ++y) {
    const int row = (symmetry & 2) != 0 ? size_.height - y : y + 1;
    for (int x = 0; x < size_.width; ++x, ++point) {
      const int column = (symmetry & 1) != 0 ? size_.width - x : x + 1;
      cells_[point] = transposes ? column * stride + row : row * stride + column;
      std::uint8_t* cell = &input_[cells_[point] * Features::plane_count];
      for (int plane = 0; plane < Features::plane_count; plane += 8) {
        std::memcpy(cell + plane, spread_bits[(features.planes[point] >> plane) & 0xff].data(), 8);
      }
    }
  }
  std::fill(cells_.begin() + point, cells_.end(), cells_[point - 1]);
}

void Inference::summarize(const Buffer& activations, const Features& features) {
  kernels_.pool(activations.data(), grid(), tower_->channels(), summary_.data());
  std::copy_backward(features.globals.begin(), features.globals.end(), summary_.end());
}

void Inference::convolve(const Convolution& layer, const float* facts, const Buffer& input,
                         const Buffer* skip, Buffer& output) {
  std::array<float, Tower::most_channels> bias;
  kernels_.apply_dense(layer.context, facts, bias.data());
  kernels_.convolve({layer, grid(), bias.data(), input.data(),
                     skip != nullptr ? skip->data() : nullptr, output.data(), terms_.data()});
}

/// Returns the sum of the ownership: the player's expected margin by area.
float Inference::read_points(const Buffer& head, const Features& features) {
  const auto project = [&](const Tower::Projection& projection, float factor) {
    std::array<std::int32_t, most_points> sums;
    kernels_.project(head.data(), grid(), projection.weights, sums.data());
    std::array<float, padded_points> values{};
    for (int i = 0; i < size_.area(); ++i) {
      values[i] = factor * (static_cast<float>(sums[i]) * projection.scale + projection.bias);
    }
    return values;
  };
  const auto logits = project(tower_->policy, 1);
  // The hyperbolic tangent, by way of an exponential that is the same on every machine.
  auto odds = project(tower_->ownership, 2);
  kernels_.exponentiate(odds.data(), size_.area());
  float expected_area = 0;
  for (int y = 0, i = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x, ++i) {
      const float ownership = (features.planes[i] & 1) != 0 ? 1 - 2 / (odds[i] + 1) : 0;
      output_.logit[{x, y}] = logits[i];
      output_.ownership[{x, y}] = ownership;
      expected_area += ownership;
    }
  }
  return expected_area;
}

/// The score is built on the ownership, and the chance to win on the score. What the network has
/// learnt on one board and with one komi thus holds for others.
void Inference::read_globals(float expected_area, const Features& features) {
  std::array<float, Tower::hidden_count> hidden;
  kernels_.apply_dense(tower_->hidden, summary_.data(), hidden.data());
  for (float& value : hidden) value = std::max(value, 0.0F);
  std::array<float, Tower::global_output_count> global_outputs;
  kernels_.apply_dense(tower_->global_outputs, hidden.data(), global_outputs.data());

  const float side = std::sqrt(static_cast<float>(size_.area()));
  const float sharpness =
      power_of_e(kernels_, std::clamp(global_outputs[Tower::log_sharpness], -4.0F, 4.0F));
  output_.logit[Move::pass().point()] = global_outputs[Tower::pass_logit];
  output_.margin = expected_area + features.score_offset + global_outputs[Tower::score_correction];
  const float win_logit = output_.margin * sharpness / side + global_outputs[Tower::win_bias];
  output_.count_win = 1 / (1 + power_of_e(kernels_, -win_logit));
  if (tower_->predicts_treasures())
    read_fates(middle_, global_outputs[Tower::count_logit], features);
}

/// A game ends in one way, so the count and each side's capture of each treasure share a softmax.
void Inference::read_fates(const Buffer& head, float count_logit, const Features& features) {
  output_.taken = output_.lost = {};
  output_.treasure_win = output_.treasure_loss = 0;
  const auto odds = [&](const Tower::Projection& projection, int point) {
    std::int32_t sum = 0;
    kernels_.project(head.data(), {0, 1, &cells_[point]}, projection.weights, &sum);
    return power_of_e(kernels_,
                      static_cast<float>(sum) * projection.scale + projection.bias - count_logit);
  };
  Bitboard treasures;
  float total = 1;
  for (int i = 0; i < size_.area(); ++i) {
    if ((features.planes[i] >> Features::treasure_plane & 1) == 0) continue;
    const Point treasure(i % size_.width, i / size_.width);
    treasures.add(treasure);
    total += output_.taken[treasure] = odds(tower_->taken, i);
    total += output_.lost[treasure] = odds(tower_->lost, i);
  }
  for (const Point treasure : treasures) {
    output_.treasure_win += output_.taken[treasure] /= total;
    output_.treasure_loss += output_.lost[treasure] /= total;
  }
}

}  // namespace fafnir
