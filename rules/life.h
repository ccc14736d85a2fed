#pragma once

#include "rules/position.h"

namespace fafnir {

/// What a player keeps even by passing for ever.
struct SafeArea {
  Bitboard stones;
  /// Enclosed by those stones and too narrow for the enemy to live in. Enemy stones here are dead.
  Bitboard eyes;
};

/// Benson's algorithm, with treasures as walls that give no liberty. With dragons, one liberty
/// that the enemy can never link to or hatch on is as good as two eyes.
SafeArea unconditional_life(const Position& position, Color color);

}  // namespace fafnir
