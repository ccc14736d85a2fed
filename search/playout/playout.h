#pragma once

#include <cstdint>
#include <optional>

#include "rules/position.h"

namespace fafnir {

enum class PlayoutPolicy {
  uniform,   ///< Any legal move that fills no own eye, all equally likely.
  tactical,  ///< Treasures, ataris and shapes first, and no foolish self-atari.
};

/// The most playouts that the search hands to the kernel at once. More would keep the lanes
/// fuller, but the tree would choose more leaves without having heard of the others.
inline constexpr int playout_batch = 64;

/// One simulated game. What comes of it depends on the fields up to `wants_final_board` alone:
/// not on the instruction set, nor on the other playouts of its batch.
struct Playout {
  const Position* start = nullptr;
  std::uint64_t seed = 0;
  /// False once the game has ended in passes, and only life and death is left to decide.
  bool treasures_fall = true;
  bool wants_final_board = false;

  /// Who captured a treasure.
  std::optional<Color> winner;
  /// Black's area less White's, without komi.
  int area_margin = 0;
  /// Passes included.
  int moves = 0;
  /// The points on which each colour played before the other did.
  ByColor<Bitboard> played_first;
  /// Stones and the empty points beside them; filled in on request. A point in both is shared.
  ByColor<Bitboard> final_area;
};

}  // namespace fafnir
