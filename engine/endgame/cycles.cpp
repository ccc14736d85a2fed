#include "engine/endgame/cycles.h"

namespace fafnir {

void bar_cycles(Question& question, const Game& game) {
  if (game.rules().ko_rule != KoRule::simple_ko) return;
  const Position& position = question.position;
  const int enough = position.winning_points(opponent(position.to_move())).any() ? 4 : 2;
  for (const Point point : position.playable()) {
    if (game.occurrences(position.after(point)) >= enough) question.bar(point);
  }
}

}  // namespace fafnir
