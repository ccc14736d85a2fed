#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "bench/match/time_settings.h"
#include "rules/game.h"

namespace fafnir::match {

/// An engine's place on the command line: 0 for the first and 1 for the second.
using Side = int;

/// What makes a match the same match, on any machine and after any interruption.
struct MatchConfig {
  std::array<std::string, 2> commands;
  GameSpec game;
  int handicap = 0;
  int opening_moves = 2;
  std::uint64_t seed = 0;
  std::optional<TimeControl> time;

  /// Games are numbered from 0. The first engine has Black in the even ones.
  static Side side_of(Color color, int number) { return (number + (color == black ? 0 : 1)) % 2; }
};

/// As match.json has them. Standard layouts and komi are spelt out.
nlohmann::json describe(const MatchConfig& config);

}  // namespace fafnir::match
