#pragma once

#include <optional>

#include "rules/position.h"

// Forced captures of treasures, read exactly but for superko.

namespace fafnir {

/// A move among `moves` with which the player to move captures a treasure within `plies` moves
/// of both sides, whatever the defence. `plies` is 1, 3 or 5.
std::optional<Point> find_forced_capture(const Position& position, const Bitboard& moves,
                                         int plies);

/// The stones that win at once, or leave the enemy no treasure to take with the next move.
/// For a position in which the enemy threatens to.
Bitboard treasure_defences(const Position& position);

}  // namespace fafnir
