#include "rules/scoring.h"

namespace fafnir {

Count count_board(const Position& position, ScoringRule scoring, const StoneStatus& status) {
  const Bitboard free = position.empty() | status.dead;
  const auto regions_touching = [&](const Bitboard& stones) {
    return flood((stones - status.dead).adjacent(), free);
  };
  Count count;
  for (const Color color : both_colors) {
    const Bitboard& own = position.stones(color);
    const Bitboard& enemy = position.stones(opponent(color));
    Bitboard& territory = count.territory[color];
    territory = regions_touching(own) - regions_touching(enemy);
    if (scoring == ScoringRule::area) {
      count.points[color] = territory.count() + (own - status.dead).count();
    } else {
      territory -= regions_touching(status.seki);
      count.points[color] =
          territory.count() + position.prisoners(color) + (enemy & status.dead).count();
    }
  }
  return count;
}

int territory_adjustment(const Position& position) {
  return position.stones_placed(white) - position.stones_placed(black);
}

}  // namespace fafnir
