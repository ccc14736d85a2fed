#pragma once

#include <array>
#include <cstdint>

#include "search/utility.h"

namespace fafnir {

inline constexpr int most_points = max_board_side * max_board_side;

/// What the network is told of a position, from the side of the player to move. Networks and
/// training data depend on every detail: a change needs a new version of both formats.
struct Features {
  static constexpr int plane_count = 24;
  static constexpr int global_count = 12;
  static constexpr int treasure_plane = 3;
  static constexpr int treasures_global = 6;
  static constexpr int dragons_global = 7;

  Features() = default;
  Features(const Position& position, const Utility& utility);

  BoardSize size;
  /// A bit for each plane, for the points row by row from A1. Bit 0 is set where stones can stand.
  std::array<std::uint32_t, most_points> planes{};
  std::array<float, global_count> globals{};
  /// What is added to the player's margin by area to give the score: komi, and by territory the
  /// stones played so far.
  float score_offset = 0;
};

}  // namespace fafnir
