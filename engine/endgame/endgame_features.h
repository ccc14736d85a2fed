#pragma once

#include "engine/endgame/scorer.h"

namespace fafnir {

/// What is left to play for, from the side of the player to move.
struct EndgameFeatures {
  EndgameFeatures(const Position& position, const LifeStatus& life);

  /// Territory that the count and the playouts both give to its owner.
  ByColor<Bitboard> claimed;
  /// The empty points of that territory round a dead group that still has some chance.
  Bitboard shaky;
  /// The empty points of a seki that the player should leave alone.
  Bitboard in_seki;
  /// Playable points outside all territory, without those that would only give stones away.
  Bitboard useful;
  /// The empty points outside all territory, without the dame.
  Bitboard undecided;
  /// Whether a player has a treasure that no living enemy stone or enemy territory guards.
  ByColor<bool> treasure_in_reach;
};

}  // namespace fafnir
