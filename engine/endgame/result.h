#pragma once

#include <string>

#include "engine/endgame/scorer.h"

namespace fafnir {

/// "B+3.5", "0", or "W+R" for a captured treasure.
std::string result_of(const Game& game, Scorer& scorer);
/// Who has won and why, in a sentence or two.
std::string explain_result(const Game& game, Scorer& scorer);

}  // namespace fafnir
