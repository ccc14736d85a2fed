#pragma once

#include "engine/endgame/scorer.h"

namespace fafnir {

/// The moves that kill or save a group whose life is in doubt, by playouts after each. A network
/// may take such a group for settled, and then its search never looks there.
Bitboard vital_points(const Position& position, const LifeStatus& life, const Scorer& scorer);

}  // namespace fafnir
