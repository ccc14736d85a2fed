#pragma once

#include "bench/match/config.h"

namespace fafnir::match {

/// The game as the engines find it. Games 2k and 2k + 1 share an opening of random moves away from
/// the edge, and no opening returns before the others have been used.
Game opening_of(const MatchConfig& config, int number);

}  // namespace fafnir::match
