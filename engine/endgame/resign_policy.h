#pragma once

#include "engine/endgame/scorer.h"
#include "search/report.h"

namespace fafnir {

/// Whether a game is lost beyond doubt, short of a treasure that is proven to fall. `best` is the
/// move that the search would play.
bool is_hopeless(const Game& game, Color mover, const Candidate& best, const Scorer& scorer);

}  // namespace fafnir
