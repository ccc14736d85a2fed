#pragma once

#include "rules/base/random.h"
#include "rules/game.h"

// Fights that decide games, but come up in too few of them to be learnt from play alone.

namespace fafnir::selfplay {

/// A group with a few points of eye space, shut in by the enemy.
struct EyeShape {
  ByColor<Bitboard> stones;
  Bitboard eye_space;
};

/// `owner`'s group round an eye space that holds `start`. Its walls have no gap and no liberty
/// outside. The eye space is empty.
EyeShape eye_shape(const Layout& layout, Point start, int points, Color owner, Random& random);

/// A life-and-death problem, a capturing race or a ladder, clear of the stones on the board and
/// mostly at a treasure if there is one. It may have chains with no liberty.
ByColor<Bitboard> random_fight(const Position& position, Random& random);

}  // namespace fafnir::selfplay
