#include "engine/endgame/resign_policy.h"

#include <cmath>

#include "engine/endgame/endgame_features.h"

namespace fafnir {
namespace {

/// A second opinion, from playouts and reading. The mover is given each point that the enemy does
/// not nearly always get, so a group that could still be killed or saved counts in its favour.
bool is_behind_at_best(const Game& game, const OwnerMap& owner_map, Color mover) {
  constexpr float surely_owned = 0.6F;
  double margin = margin_for(mover, -game.white_bonus());
  for (const Point point : game.layout().open) {
    margin += owner_map.ownership(opponent(mover), point) > surely_owned ? -1 : 1;
  }
  return margin < 0;
}

/// Read from the game and not remembered, so that an engine that has just loaded it agrees.
bool was_behind_before(const Game& game, Color mover, const Scorer& scorer) {
  constexpr std::size_t turns_in_a_row = 3;
  const auto& turns = game.turns();
  for (std::size_t back = 2; back < std::min(2 * turns_in_a_row, turns.size()); back += 2) {
    const Position& earlier = turns[turns.size() - 1 - back].position;
    if (!is_behind_at_best(game, scorer.quick_life_status(earlier).owner_map, mover)) return false;
  }
  return true;
}

}  // namespace

bool is_hopeless(const Game& game, Color mover, const Candidate& best, const Scorer& scorer) {
  constexpr float hopeless_below = 0.02F;
  const Position position = game.position().with_turn(mover);
  const int area = game.layout().size.area();
  // A close game is played out and counted.
  const bool is_close = best.score_lead > -std::sqrt(static_cast<float>(area)) / 2;
  if (best.win_rate >= hopeless_below || is_close || best.move.is_pass()) {
    return false;
  }
  // A fight for a treasure is for the solver to decide.
  if (best.proof < 0 || position.winning_points(opponent(mover)).any()) return false;
  // Against a handicap, however it was placed, White's chances only show late.
  const int placed = position.stones_placed(mover);
  const bool had_handicap = game.handicap() > 0 || position.stones_placed(black) > placed + 1;
  const int earliest = mover == white && had_handicap ? area / 4 : area / 8;
  if (placed < earliest && 2 * position.occupied().count() < area) return false;
  const LifeStatus life = scorer.quick_life_status(position);
  return !EndgameFeatures(position, life).treasure_in_reach[mover] &&
         is_behind_at_best(game, life.owner_map, mover) && was_behind_before(game, mover, scorer);
}

}  // namespace fafnir
