#pragma once

#include <optional>

#include "rules/position.h"

// Long forced captures of treasures, by proof-number search. The attacker tries only moves near a
// treasure, so a capture may be missed. Every defence is covered, so none is claimed falsely, but
// for superko and suicide. `budget` limits the positions that are looked at.

namespace fafnir {

struct ForcedCapture {
  Point move;
  /// Of both sides, at most.
  int plies;
  /// For a threat: the points outside which no stone is a defence.
  Bitboard zone;
};

/// By the player to move, beginning with one of `moves`. What is left of the budget goes to
/// finding a quicker one.
std::optional<ForcedCapture> prove_capture(const Position& position, const Bitboard& moves,
                                           int budget);

/// By the enemy of the player to move, if it goes unanswered.
std::optional<ForcedCapture> prove_threat(const Position& position, int budget);

}  // namespace fafnir
