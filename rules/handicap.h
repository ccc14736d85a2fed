#pragma once

#include "rules/game.h"

// The handicap stones that the engine places. All functions refuse a number that does not suit
// the board or the variant.

namespace fafnir {

/// On the star points.
Bitboard fixed_handicap(const Layout& layout, int stones);

/// On the star points while they last, then spread over the board if it has no treasures. White
/// keeps a free nest, and on a tiny board there may be fewer stones than asked for.
Bitboard free_handicap(const Layout& layout, int stones);

/// With so many fixed stones, or none.
Game new_game(const GameSpec& spec, int handicap);

}  // namespace fafnir
