#pragma once

#include <cstdint>

#include "rules/variants/layout.h"

// Numbered layouts of treasures, which are the same on every machine. None has a treasure on the
// edge or on a corner star point, or a neighbour shared between treasures. A board under 9x9 is
// refused.

namespace fafnir {

/// For a game without dragons: unchanged by a half turn, and clear of the second line.
Bitboard random_treasures(BoardSize size, std::uint32_t number);

/// For the nests and eggs of `layout`: off the nests, and free of races. Few such layouts have any
/// symmetry, so none is asked for. Refuses nests that leave no place for a treasure.
Bitboard random_treasures_for_dragons(const Layout& layout, std::uint32_t number);

}  // namespace fafnir
