#pragma once

#include "engine/selfplay/data_folder.h"
#include "engine/selfplay/evaluations.h"
#include "engine/selfplay/game_initializer.h"
#include "engine/shard.h"
#include "engine/system/path.h"
#include "search/search.h"

namespace fafnir::selfplay {

struct Config {
  system::Path folder = "selfplay";
  int games = 1000;
  Evaluations evaluations;
  Shard shard;
  GameMix mix;
  /// For the threads, the kernels, the network, and the seed of a new folder.
  SearchOptions search;
  /// Otherwise the seed is the folder's, if it has one.
  bool has_seed = false;
  DataFolder::Recipe recipe;
};

/// Plays the games that the folder lacks. Progress goes to stderr. Returns a summary.
std::string run(const Config& config);

}  // namespace fafnir::selfplay
