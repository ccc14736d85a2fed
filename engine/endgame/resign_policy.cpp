#include "engine/endgame/resign_policy.h"

#include <cmath>

#include "engine/endgame/endgame_features.h"

namespace fafnir {

bool should_resign(const Game& game, Color mover, const Candidate& best, const Scorer& scorer) {
  constexpr float hopeless_below = 0.03F;
  constexpr int visits_to_be_sure = 200;
  const Position position = game.position().with_turn(mover);
  const int area = game.layout().size.area();
  // A close game is played out and counted.
  const bool is_close = best.score_lead > -std::sqrt(static_cast<float>(area)) / 2;
  if (best.win_rate >= hopeless_below || best.visits < visits_to_be_sure || is_close ||
      best.move.is_pass()) {
    return false;
  }
  // A treasure is defended to the last: the enemy may not see how to take it.
  if (best.proof < 0 || position.winning_points(opponent(mover)).any()) return false;
  // Against a handicap, however it was placed, White's chances only show late.
  const int placed = position.stones_placed(mover);
  const bool had_handicap = game.handicap() > 0 || position.stones_placed(black) > placed + 1;
  const int earliest = mover == white && had_handicap ? area / 4 : area / 8;
  if (placed < earliest && 2 * position.occupied().count() < area) return false;
  return !EndgameFeatures(position, scorer.quick_life_status(position)).treasure_in_reach[mover];
}

}  // namespace fafnir
