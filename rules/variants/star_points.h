#pragma once

#include "rules/bitboard.h"

// Where treasures, nests and fixed handicap stones go. Each function refuses a size that it has
// no answer for.

namespace fafnir {

bool has_standard_layout(BoardSize size);
Bitboard standard_treasures(BoardSize size, bool with_dragons);
Bitboard standard_nests(BoardSize size);
int standard_eggs(BoardSize size);

/// 9, 4 or 0, as in the GTP specification.
int most_fixed_handicap_stones(BoardSize size);
/// The first `stones` star points in the order of the GTP specification.
Bitboard fixed_handicap_points(BoardSize size, int stones);

}  // namespace fafnir
