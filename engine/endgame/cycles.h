#pragma once

#include "search/question.h"

namespace fafnir {

/// The simple ko allows longer cycles. The engine goes round one only once, or a little longer to
/// save a treasure. One that costs the enemy more stones is for the enemy to end.
void bar_cycles(Question& question, const Game& game);

}  // namespace fafnir
