#include "engine/endgame/vital_points.h"

#include <algorithm>
#include <cmath>

namespace fafnir {
namespace {

constexpr float in_doubt_below = 0.8F;
constexpr int smallest_group = 5;
constexpr int most_tries = 12;
/// In the group's ownership, which runs from -1 to 1.
constexpr float least_gain = 0.4F;
constexpr float as_good_within = 0.15F;

Bitboard largest_chain_in_doubt(const Position& position, const LifeStatus& life) {
  Bitboard largest;
  for (const Color color : both_colors) {
    for (const Bitboard& chain : components(position.stones(color) - life.status.seki)) {
      if (chain.count() >= std::max(smallest_group, largest.count()) &&
          std::abs(life.owner_map.mean_ownership(color, chain)) < in_doubt_below) {
        largest = chain;
      }
    }
  }
  return largest;
}

}  // namespace

Bitboard vital_points(const Position& position, const LifeStatus& life, const Scorer& scorer) {
  const Color mover = position.to_move();
  const Bitboard chain = largest_chain_in_doubt(position, life);
  const Bitboard liberties = position.liberties(chain);
  const Bitboard tries = (liberties | liberties.adjacent()) & position.playable();
  if (tries.count() > most_tries) return {};
  PointMap<float> ownership;
  float best = -1;
  for (const Point point : tries) {
    ownership[point] =
        scorer.quick_life_status(position.after(point)).owner_map.mean_ownership(mover, chain);
    best = std::max(best, ownership[point]);
  }
  // It is vital only if the enemy's move there would turn the group's fate the other way.
  float threat = 1;
  const Position neglected = position.with_turn(opponent(mover));
  for (const Point point : tries& neglected.playable()) {
    threat = std::min(
        threat,
        scorer.quick_life_status(neglected.after(point)).owner_map.mean_ownership(mover, chain));
  }
  Bitboard vital;
  for (const Point point : tries) {
    if (best > 0 && threat < 0 && best - threat > least_gain &&
        ownership[point] > best - as_good_within)
      vital.add(point);
  }
  return vital;
}

}  // namespace fafnir
