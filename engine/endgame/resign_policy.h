#pragma once

#include "engine/endgame/scorer.h"
#include "search/report.h"

namespace fafnir {

/// `best` is the move that the search would play.
bool should_resign(const Game& game, Color mover, const Candidate& best, const Scorer& scorer);

}  // namespace fafnir
