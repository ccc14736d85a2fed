#pragma once

#include "rules/position.h"

// Small questions about a stone of the player to move. The points must be playable.

namespace fafnir {

/// The chain that the stone would leave in atari while capturing nothing; else empty.
Bitboard self_atari(const Position& position, Point point);

/// Whether the stone ends up in a chain that the enemy can run down in a ladder.
bool runs_into_ladder(const Position& position, Point point);

/// Whether the stone puts a chain in atari that cannot run away.
bool starts_ladder(const Position& position, Point point);

/// Whether the player's chain at `stone`, which is in atari, can get away.
bool escapes_ladder(const Position& position, Point stone);

/// The ataris that catch the enemy's chain at `stone`, which has two liberties.
Bitboard ladder_starts(const Position& position, Point stone);

/// Empty points whose neighbours are all of one chain of the player to move, and not in atari.
Bitboard own_eyes(const Position& position);

}  // namespace fafnir
