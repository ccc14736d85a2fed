#pragma once

#include <algorithm>

#include "rules/game.h"
#include "search/playout/playout.h"

namespace fafnir {

/// How a game ends for one of the players, or the mean of several endings.
struct Outcome {
  /// By a treasure or by the count. A draw is a half.
  float win = 0;
  /// The margin of the count, komi included, times the chance that there is a count.
  float margin = 0;
  /// From 0 to 1; what the search maximises.
  float utility = 0;
  float treasure_win = 0;
  float treasure_loss = 0;

  float count_chance() const { return std::max(0.0F, 1 - treasure_win - treasure_loss); }
  /// The margin if the game is counted.
  float counted_margin() const { return count_chance() > 0 ? margin / count_chance() : 0; }
  /// With a treasure as the whole board, so that the lead is on the side of the winner.
  float lead(BoardSize size) const {
    return margin + static_cast<float>(size.area()) * (treasure_win - treasure_loss);
  }
  Outcome reversed() const { return {1 - win, -margin, 1 - utility, treasure_loss, treasure_win}; }
  /// Turns Black's outcome into `color`'s, and back.
  Outcome for_player(Color color) const { return color == black ? *this : reversed(); }
  /// Makes it a mean in which `other` has that share.
  void move_towards(const Outcome& other, float share);
};

/// What the players want under the rule set in force. Outcomes are Black's.
struct Utility {
  RuleSet rules;
  double white_bonus;

  static Utility of(const Game& game) { return {game.rules(), game.white_bonus()}; }
  static Outcome of_treasure(Color winner);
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
