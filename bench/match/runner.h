#pragma once

#include <functional>

#include "bench/match/match_folder.h"
#include "bench/match/statistics.h"
#include "engine/shard.h"

namespace fafnir::match {

/// How much of a match to play here, and how. It may differ from one run to the next.
struct Plan {
  int games = 100;
  /// Of the pairs of games.
  Shard shard;
  int concurrency = 1;
  /// The seconds after which an engine is taken to hang.
  double timeout = 60;
  std::optional<Sprt> sprt;
};

/// Refuses an engine that cannot even begin the first game, rather than let it forfeit them all.
std::array<Fingerprint, 2> try_engines(const MatchConfig& config, const Plan& plan);

/// Plays the games of the plan that the archive lacks. `show` gets a progress bar at the start and
/// after each game, from one thread at a time.
void play_match(const MatchConfig& config, const Plan& plan, MatchFolder& match_folder,
                const std::function<void(const std::string& bar)>& show);

}  // namespace fafnir::match
