#pragma once

#include <limits>
#include <map>
#include <string>
#include <string_view>

#include "rules/game.h"

// docs/sgf.md describes the private properties and the dialects that are understood.

namespace fafnir::sgf {

/// The version of the private properties, kept in XF.
inline constexpr int format_version = 1;

/// What a file says besides the game itself. All text is UTF-8, with no empty line.
struct Notes {
  /// As in "B+3.5"; empty while the game goes on.
  std::string result = {};
  /// By index into the game's turns.
  std::map<std::size_t, std::string> comments = {};
  ByColor<std::string> players = {};
  /// The name that a player chose, for each name that a dragon was born with.
  std::map<std::string, std::string> dragon_names = {};
};

struct Record {
  Game game;
  Notes notes;
  /// What is wrong with the file, but did not keep it from loading.
  std::vector<std::string> warnings = {};
};

/// The main line of the first game in a file, up to just before move number `stop_before`. What
/// the file does not say is taken from `in_force`. A record is history, so its repetitions and
/// suicides stand as they were played. Throws a Refusal with the place and cause.
Record read(std::string_view file, const GameSpec& in_force,
            int stop_before = std::numeric_limits<int>::max());

/// FF[4] in UTF-8, with no empty line.
std::string write(const Game& game, const Notes& notes = {});

}  // namespace fafnir::sgf
