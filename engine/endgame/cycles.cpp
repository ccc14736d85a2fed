#include "engine/endgame/cycles.h"

#include <algorithm>

namespace fafnir {
namespace {

/// Whether the enemy has lost more stones than the mover since the board last stood as in `next`.
bool gains_prisoners(const Game& game, const Position& next) {
  const auto lap = std::find_if(game.turns().rbegin(), game.turns().rend(), [&](const auto& turn) {
    return turn.position.stones() == next.stones();
  });
  const auto taken = [&](Color color) {
    return next.prisoners(color) - lap->position.prisoners(color);
  };
  return taken(opponent(next.to_move())) > taken(next.to_move());
}

}  // namespace

void bar_cycles(Question& question, const Game& game) {
  if (game.rules().ko_rule != KoRule::simple_ko) return;
  const Position& position = question.position;
  const int enough = position.winning_points(opponent(position.to_move())).any() ? 4 : 2;
  for (const Point point : position.playable()) {
    const Position next = position.after(point);
    if (game.occurrences(next) >= enough && !gains_prisoners(game, next)) question.bar(point);
  }
}

}  // namespace fafnir
