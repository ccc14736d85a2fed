#pragma once

#include <cstdint>

#include "rules/bitboard.h"

// Where treasures, nests and fixed handicap stones go. Each function refuses a size that it has
// no answer for.

namespace fafnir {

bool has_standard_layout(BoardSize size);
Bitboard standard_treasures(BoardSize size);
Bitboard standard_nests(BoardSize size);
int standard_eggs(BoardSize size);

/// Layout number `number`: unchanged by a half turn, clear of the two outer lines and of the
/// corner star points, and with no neighbour shared between treasures.
Bitboard random_treasures(BoardSize size, std::uint32_t number);

/// 9, 4 or 0, as in the GTP specification.
int most_fixed_handicap_stones(BoardSize size);
/// The first `stones` star points in the order of the GTP specification.
Bitboard fixed_handicap_points(BoardSize size, int stones);

}  // namespace fafnir
