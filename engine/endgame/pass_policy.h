#pragma once

#include "engine/endgame/scorer.h"
#include "search/question.h"

namespace fafnir {

enum class Ending {
  by_agreement,  ///< Dead stones may stay on the board if the rule set removes them.
  clean_up,      ///< They must be captured first.
};

/// Puts a penalty on the moves that a good player would not make without need: playing inside
/// territory, and passing while there is something to do.
void apply_pass_policy(Question& question, const Game& game, Ending ending, Scorer& scorer);

}  // namespace fafnir
