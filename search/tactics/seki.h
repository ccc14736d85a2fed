#pragma once

#include "rules/position.h"

// Playouts never pass while they have a move, so they fill their own eyes and ruin all but the
// simplest seki. Small standoffs are therefore read out exactly. The reading has a fixed budget,
// and what it cannot finish is not called a seki.

namespace fafnir {

struct Seki {
  /// The stones and the empty points inside the walls.
  Bitboard zone;
  /// The shared liberties that each side can still fill without harm.
  ByColor<Bitboard> spare;
};

/// Where two chains share liberties, neither can be captured, and neither can fill them all. The
/// stones round the zone are taken to live. The turn, the last move and a ko play no part.
/// One of the chains must have a stone in `doubtful`.
std::vector<Seki> find_sekis(const Position& position, const Bitboard& doubtful);

/// The captures that the player to move can make inside these sekis, and keep them.
Bitboard free_captures(const Position& position, const std::vector<Seki>& sekis);

/// The moves by which the player to move turns a threatened chain into a seki.
Bitboard moves_into_seki(const Position& position, const Bitboard& doubtful);

}  // namespace fafnir
