#pragma once

#include "rules/game.h"

// Sabaki plays by plain Go rules, to which a treasure is a liberty. A captured chain beside a
// treasure stays on its screen as a ghost, and a move on a ghost breaks its link with the engine.

namespace fafnir {

/// The stones that Sabaki shows.
ByColor<Bitboard> stones_in_sabaki(const Game& game);

/// The empty points on which Sabaki shows a stone, without those where a move by `mover` takes
/// or saves a treasure.
Bitboard points_to_avoid_in_sabaki(const Game& game, Color mover);

}  // namespace fafnir
