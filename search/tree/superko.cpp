#include "search/tree/superko.h"

#include <algorithm>

namespace fafnir {

Superko::Superko(const Game& game) : rule_(game.rules().ko_rule) {
  if (rule_ == KoRule::simple_ko) return;
  for (const Turn& turn : game.turns()) history_.push_back(hash_of(turn.position));
  std::sort(history_.begin(), history_.end());
}

bool Superko::repeats_game(const Position& position) const {
  return !history_.empty() &&
         std::binary_search(history_.begin(), history_.end(), hash_of(position));
}

bool Superko::repeats(const Position& position, const Position& earlier) const {
  return rule_ != KoRule::simple_ko && position.stones() == earlier.stones() &&
         (rule_ == KoRule::positional_superko || position.to_move() == earlier.to_move());
}

std::uint64_t Superko::hash_of(const Position& position) const {
  const bool turn_counts = rule_ == KoRule::situational_superko && position.to_move() == black;
  return position.hash_of_stones() + (turn_counts ? 1 : 0);
}

}  // namespace fafnir
