#include "engine/endgame/endgame_features.h"

#include <cmath>

#include "search/tactics/tactics.h"

namespace fafnir {
namespace {

constexpr float claimed_above = 0.4F;
constexpr float secure_above = 0.7F;
constexpr float contested_above = 0.6F;

Bitboard claimed_territory(const Position& position, const LifeStatus& life, Color color) {
  // By the count, the first stone of a game owns the whole board.
  const Color enemy = opponent(color);
  const bool enemy_is_out = position.stones(enemy).none() && position.reachable(enemy).none();
  const bool is_young = 4 * position.occupied().count() < position.layout().open.count();
  if (is_young && !enemy_is_out && life.status.dead.contains(position.stones(enemy))) return {};

  Bitboard claimed;
  const Count count = count_board(position, ScoringRule::area, life.status);
  for (const Bitboard& region : components(count.territory[color])) {
    if (life.owner_map.mean_ownership(color, region) > claimed_above) claimed |= region;
  }
  return claimed;
}

/// Playouts fear an invasion of every wide space, so only a group that is there counts.
Bitboard shaky_territory(const Bitboard& claimed, const LifeStatus& life, Color color) {
  constexpr int smallest_group = 3;
  Bitboard twitching = claimed & life.status.dead;
  for (const Point point : twitching) {
    if (life.owner_map.ownership(color, point) > secure_above) twitching.remove(point);
  }
  Bitboard shaky;
  for (const Bitboard& region : components(flood(twitching, claimed))) {
    if ((region & twitching).count() >= smallest_group) shaky |= region;
  }
  return shaky;
}

/// A dame lies in a narrow gap between living stones, and goes to whoever happens to fill it.
Bitboard dame_among(const Bitboard& neutral, const Position& position, const LifeStatus& life) {
  const Bitboard by_black = (position.stones(black) - life.status.dead).adjacent();
  const Bitboard by_white = (position.stones(white) - life.status.dead).adjacent();
  const Bitboard between = by_black & by_white & neutral;
  Bitboard dame = between | (between.adjacent() & (by_black | by_white) & neutral);
  for (const Point point : dame) {
    if (std::abs(life.owner_map.ownership(black, point)) > contested_above) dame.remove(point);
  }
  return dame - flood((neutral - dame).adjacent(), dame);
}

}  // namespace

EndgameFeatures::EndgameFeatures(const Position& position, const LifeStatus& life) {
  for (const Color color : both_colors) {
    claimed[color] = claimed_territory(position, life, color);
    shaky |= shaky_territory(claimed[color], life, color) & position.empty();
  }
  Bitboard spare;
  for (const Seki& seki : life.sekis) {
    spare |= seki.spare[position.to_move()];
    in_seki |= (seki.zone & position.empty()) - seki.spare[position.to_move()];
  }
  const Bitboard neutral = position.empty() - claimed[black] - claimed[white] - in_seki;
  useful = (neutral & position.playable()) - own_eyes(position);
  for (const Point point : useful) {
    if (self_atari(position, point).any()) useful.remove(point);
  }
  undecided = neutral - dame_among(neutral, position, life) - (spare - in_seki);

  for (const Color color : both_colors) {
    const Color enemy = opponent(color);
    const Bitboard guards = (position.stones(enemy) - life.status.dead) | claimed[enemy];
    treasure_in_reach[color] = (position.layout().treasures - guards.adjacent()).any();
  }
}

}  // namespace fafnir
