#pragma once

#include "rules/game.h"
#include "search/playout/playout.h"

namespace fafnir {

/// How a game ended, for one of the players.
struct Outcome {
  float win;      ///< 1, 0 or a half.
  float margin;   ///< Komi included.
  float utility;  ///< From 0 to 1; what the search maximises.

  Outcome reversed() const { return {1 - win, -margin, 1 - utility}; }
  /// Turns Black's outcome into `color`'s, and back.
  Outcome for_player(Color color) const { return color == black ? *this : reversed(); }
};

/// What the players want under the rule set in force. Outcomes are Black's.
struct Utility {
  RuleSet rules;
  double white_bonus;

  static Utility of(const Game& game) { return {game.rules(), game.white_bonus()}; }
  static Outcome of_treasure(Color winner, float margin);
  static Outcome of_count(BoardSize size, double margin);
  /// For a game that will be counted, but is still open.
  static Outcome of_forecast(BoardSize size, float win, double margin);
  Outcome of_playout(const Playout& playout) const;
  /// What is added to Black's final margin by area to give the score.
  double score_offset(const Position& position) const;
  /// With every stone taken to be alive.
  double margin_as_it_stands(const Position& position) const;

  bool operator==(const Utility&) const = default;
};

}  // namespace fafnir
