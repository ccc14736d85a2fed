#pragma once

#include <memory>
#include <string_view>

#include "rules/point.h"
#include "search/network/layers.h"

namespace fafnir {

/// The weights of a residual tower and its heads. docs/network.md describes them.
struct Tower {
  static constexpr int most_blocks = 40;
  static constexpr int most_channels = 256;
  static constexpr int hidden_count = 64;
  /// The outputs that concern the whole board.
  enum GlobalOutput {
    pass_logit,
    score_correction,
    log_sharpness,
    win_bias,
    count_logit,
    global_output_count
  };

  struct Block {
    Convolution first;
    Convolution second;
  };
  /// Makes one number of each point's channels.
  struct Projection {
    std::vector<std::int16_t> weights;
    float scale = 0;
    float bias = 0;
  };

  int channels() const { return stem.outputs; }
  /// One of version 1 does not, nor one exported from a checkpoint of that version, which makes
  /// every capture all but impossible. Its chance to win by the count is that to win in any way.
  bool predicts_treasures() const { return !taken.weights.empty() && taken.bias > -30; }
  /// For one evaluation.
  std::int64_t multiply_adds(int points) const;

  Convolution stem;
  std::vector<Block> blocks;
  Convolution head;
  Projection policy;
  Projection ownership;
  /// At a treasure, the logits of its capture by the player and by the enemy.
  Projection taken;
  Projection lost;
  Dense hidden;
  Dense global_outputs;
};

struct Network {
  static constexpr int format_version = 3;
  static constexpr std::size_t largest_file = std::size_t{64} << 20;

  /// Refuses a file that is no network, is cut short or is corrupt.
  static Network parse(std::string_view file);
  /// The one that is built into the program. It is unpacked on first use.
  static const std::shared_ptr<const Network>& built_in();

  /// Whether the built-in one has seen such boards.
  static bool is_trained_for(BoardSize size) { return size.width >= 7 && size.height >= 7; }

  const Tower& tower_for(bool has_treasures, bool has_dragons) const {
    if (towers.size() == 1) return towers.front();
    return towers[has_dragons ? 2 : static_cast<int>(has_treasures)];
  }

  /// One for all games, or one each for Go, for Treasure Go and for games with dragons. A small
  /// tower forgets one game as it learns another, and three are no slower than one.
  std::vector<Tower> towers;
};

}  // namespace fafnir
