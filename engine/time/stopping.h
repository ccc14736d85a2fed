#pragma once

#include "engine/time/time_manager.h"
#include "search/report.h"

namespace fafnir {

/// How many more moves one player should budget for.
int moves_to_go(const Position& position);

/// Stops early when no rival can catch up with the best move, and goes past the normal time
/// while the choice is unclear.
bool should_stop(const Report& report, double elapsed, const TimeBudget& budget);

}  // namespace fafnir
