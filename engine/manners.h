#pragma once

#include "engine/judge.h"
#include "search/report.h"

// When to pass and when to resign.

namespace fafnir {

enum class Ending {
  by_agreement,  ///< Dead stones may stay on the board if the rule set removes them.
  clean_up,      ///< They must be captured first.
};

/// The question for the search, with reluctance on the moves that a good player would not make
/// without need: playing inside territory, and passing while there is something to do.
Question well_mannered_question(const Game& game, Color mover, Ending ending, Judge& judge);

/// `best` is the move that the search would play.
bool should_resign(const Game& game, Color mover, const Candidate& best, const Judge& judge);

}  // namespace fafnir
