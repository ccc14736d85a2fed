#pragma once

#include <string>

#include "engine/judge.h"

namespace fafnir {

/// "B+3.5", "0", or "W+R" for a captured treasure.
std::string result_of(const Game& game, Judge& judge);
/// Who has won and why, in a sentence or two.
std::string explain_result(const Game& game, Judge& judge);

}  // namespace fafnir
