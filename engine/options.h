#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/level.h"
#include "engine/memory_plan.h"
#include "rules/base/version.h"
#include "rules/game_spec.h"
#include "search/search.h"

namespace fafnir {

struct Options {
  /// For a move, when nothing else limits the search.
  static constexpr double default_seconds = 2;

  GameSpec game;
  /// Fixed stones that every new game starts with.
  int handicap = 0;

  std::optional<double> seconds;
  std::optional<std::int64_t> playouts;
  Level level;
  /// Nothing leaves it to the time manager.
  std::optional<double> lag;
  MemoryPlan memory;
  /// Nothing leaves the choice to `evaluator_for`.
  std::optional<EvaluatorKind> evaluator;
  /// With the evaluator for the game at the start.
  SearchOptions search;
  /// Until a game has so many moves, the engine chooses among its good ones at random.
  int varied_moves = 0;
  bool ponder = false;
  bool resign = true;
  bool sabaki = false;
  /// The paths of the config file and the network, by the name of their option.
  std::map<std::string, std::string> files;
  /// What the engine tells a client that it is.
  std::string gtp_name = "Fafnir";
  std::string gtp_version{version};

  /// The one that was asked for, or else the one that measured stronger.
  EvaluatorKind evaluator_for(const Layout& layout) const;
};

}  // namespace fafnir
