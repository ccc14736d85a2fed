#pragma once

#include "rules/scoring.h"

// Shapes whose status or count the rules settle, and that playouts get wrong.

namespace fafnir {

/// Two chains with an eye each and a ko each between them, and the stones in those kos. Whoever
/// takes one ko loses the other, so both live in seki.
Bitboard double_ko_sekis(const Position& position);

/// The chains whose only eye holds three enemy stones that can become a bent four in the corner.
/// The enemy chooses when to start that ko, and so under Japanese rules they are dead.
Bitboard lost_to_bent_four(const Position& position, const StoneStatus& status);

/// The eyes that their owner must fill once the dame are, to connect a chain that has no other.
Bitboard forced_connections(const Position& position, const StoneStatus& status,
                            const ByColor<Bitboard>& territory);

}  // namespace fafnir
