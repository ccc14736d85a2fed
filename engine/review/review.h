#pragma once

#include "engine/engine.h"

namespace fafnir {

/// What one move did to the game.
struct MoveReview {
  enum class Fault { none, mistake, wasted_egg, missed_treasure, allowed_treasure };

  /// From 1.
  int number;
  Color color;
  Move move;
  /// Black's, after the move.
  Outcome outcome;
  /// What the move cost its player: of the chance to win, and in points if a count is likely.
  float win_loss = 0;
  std::optional<float> point_loss = std::nullopt;
  /// The search's own choice, and what would have followed.
  std::vector<Move> best_line = {};
  Fault fault = Fault::none;

  /// Higher is worse.
  float severity() const;
  /// As in "missed a treasure"; empty for none.
  std::string_view fault_name() const;
  /// What it cost and what was better, in a sentence.
  std::string explanation() const;
};

/// About as many as take a fifth of a second on a 19x19 board and a slow core.
inline constexpr int default_review_playouts = 200;

/// Reviews the last `moves` of a game, which needs one search more than that. `request` gives the
/// effort, and its mover is ignored. `on_move` is called after each.
std::vector<MoveReview> review_moves(
    Engine& engine, Game game, int moves, const Request& request,
    const std::function<void()>& on_move = [] {});

}  // namespace fafnir
