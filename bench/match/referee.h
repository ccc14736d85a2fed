#pragma once

#include "bench/match/gtp_player.h"
#include "bench/match/record.h"

namespace fafnir::match {

struct PlayedGame {
  Record record;
  std::string sgf;
};

/// Plays game number `number`. An engine that misbehaves forfeits it, and is dismissed.
PlayedGame referee_game(const MatchConfig& config, int number, std::array<GtpPlayer, 2>& players);

}  // namespace fafnir::match
