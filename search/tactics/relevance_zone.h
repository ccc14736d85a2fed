#pragma once

#include "rules/position.h"

// A relevance zone holds all the points on which a proof depends: it stands in any position that
// agrees on them. So one proof against a pass refutes every defence outside its zone. The idea is
// that of Shih and others, "A novel approach to solving goal-achieving problems for board games".

namespace fafnir {

/// Adds each chain that has a stone in the zone, and a liberty of it, if possible none of `doomed`.
/// No move outside can then capture anything inside.
Bitboard anchored(Bitboard zone, const Position& position, const Bitboard& doomed = {});

/// From the zone of the position after a stone, that of the position before it.
Bitboard zone_before(const Position& position, Point point, Bitboard zone_after);

/// Adds what keeps a stone of the player to move on `point` a suicide.
Bitboard with_suicide(const Bitboard& zone, const Position& position, Point point);

/// Adds what keeps `color` from having taken a treasure with so many moves outside the zone.
Bitboard with_guards(Bitboard zone, const Position& position, Color color, int moves_outside);

}  // namespace fafnir
