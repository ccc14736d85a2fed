#pragma once

#include <string>

#include "rules/game_spec.h"

namespace fafnir::web {

inline constexpr int newcomers_level = 3;

/// A short game that shows what Fafnir is about.
inline void choose_newcomers_game(GameSpec& game) {
  game.set_variant("treasure");
  game.size = {9, 9};
}

/// What a new tab begins with.
struct Start {
  std::string sgf;
  bool is_record = false;
  int level = newcomers_level;
  /// Whether they were asked for, and so go before what the browser has stored.
  bool names_game = false;
  bool names_level = false;

  std::string json() const;
};

}  // namespace fafnir::web
