#pragma once

#include "search/network/features.h"
#include "search/network/network.h"

namespace fafnir {

/// What the network makes of a position, for the player to move.
struct NetworkOutput {
  /// How much it likes each move, the pass included. Illegal moves have some value too.
  PointMap<float> logit;
  /// From -1 for the enemy's to 1 for the player's.
  PointMap<float> ownership;
  /// For each treasure, the chance that the game ends with the player taking it, or the enemy.
  PointMap<float> taken;
  PointMap<float> lost;
  /// Their sums.
  float treasure_win = 0;
  float treasure_loss = 0;
  /// If the game is counted.
  float count_win = 0;
  float margin = 0;

  Outcome outcome(BoardSize size) const;
};

/// Runs a network. It holds the buffers, so each thread needs its own.
class Inference {
 public:
  static constexpr int symmetries = 8;

  /// Both must outlive it.
  Inference(const Network& network, const NetworkKernels& kernels)
      : network_(network), kernels_(kernels) {}

  /// Shows the network the board turned or mirrored; symmetry 0 leaves it as it is. The result
  /// stands until the next call.
  const NetworkOutput& evaluate(const Features& features, int symmetry = 0);

 private:
  using Buffer = AlignedVector<std::uint8_t>;

  void fit(BoardSize size);
  Grid grid() const { return {size_.width + 1, size_.area(), cells_.data()}; }
  void load(const Features& features, int symmetry);
  void summarize(const Buffer& activations, const Features& features);
  void convolve(const Convolution& layer, const float* facts, const Buffer& input,
                const Buffer* skip, Buffer& output);
  float read_points(const Buffer& head, const Features& features);
  void read_globals(float expected_area, const Features& features);
  void read_fates(const Buffer& head, float count_logit, const Features& features);

  const Network& network_;
  const NetworkKernels& kernels_;
  const Tower* tower_ = nullptr;
  BoardSize size_{0, 0};
  /// For each point in the order of the features, its cell under the symmetry in use.
  std::vector<std::int32_t> cells_;
  Buffer input_;
  Buffer trunk_;
  Buffer middle_;
  Buffer spare_;
  AlignedVector<WinogradTerms> terms_;
  /// Channel means, channel maxima and the global features.
  std::vector<float> summary_;
  NetworkOutput output_;
};

}  // namespace fafnir
