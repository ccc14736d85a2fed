#pragma once

#include <optional>

#include "rules/position.h"

// Races to a treasure. A dragon grows a point at a time, so a treasure can be lost before the game
// begins, to whoever hatches nearer to it. A sprint is a fixed sequence of moves that the defender
// is too far away to stop. A race is won by births and by threats of a sprint.

namespace fafnir {

struct Race {
  Color winner;
  /// Against every defence. Otherwise the loser is too late at the treasure, but might be saved by
  /// a capture or by an attack on another.
  bool is_proven;
};

/// Whether the player to move is proven to win a race. The search has a limit, so it may miss one.
bool wins_race(const Position& position);

struct RaceLead {
  Color leader;
  Point next_move;
};

/// The side that will be first round a treasure which the other cannot get to, if there is one. It
/// is no proof: a counter-attack can put the end off, though it seldom changes it.
std::optional<RaceLead> race_lead(const Position& position);

/// From the empty board, on which Black moves first.
std::optional<Race> find_race(const Layout& layout);

/// Whether each side gets a stone to every treasure in time, whoever moves first.
bool is_free_of_races(const Layout& layout);

}  // namespace fafnir
