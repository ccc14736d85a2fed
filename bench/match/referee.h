#pragma once

#include "bench/match/contestant.h"
#include "bench/match/record.h"

namespace fafnir::match {

struct PlayedGame {
  Record record;
  std::string sgf;
};

/// Plays game number `number`. An engine that misbehaves forfeits it, and is dismissed.
PlayedGame referee_game(const Terms& terms, int number, std::array<Contestant, 2>& contestants);

}  // namespace fafnir::match
