#pragma once

#include <functional>

#include "bench/match/archive.h"
#include "bench/match/statistics.h"

namespace fafnir::match {

/// How much of a match to play here, and how. It may differ from one run to the next.
struct Plan {
  int games = 100;
  /// Every `shards`-th pair, from pair number `shard`.
  int shard = 0;
  int shards = 1;
  int concurrency = 1;
  /// The seconds after which an engine is taken to hang.
  double patience = 60;
  std::optional<Sprt> sprt;
};

/// Refuses an engine that cannot even begin the first game, rather than let it forfeit them all.
void try_engines(const Terms& terms, const Plan& plan);

/// Plays the games of the plan that the archive lacks. `show` gets a progress bar at the start and
/// after each game, from one thread at a time.
void play_match(const Terms& terms, const Plan& plan, Archive& archive,
                const std::function<void(const std::string& bar)>& show);

}  // namespace fafnir::match
