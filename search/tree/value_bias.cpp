#include "search/tree/value_bias.h"

#include <algorithm>
#include <cmath>

#include "rules/base/random.h"

namespace fafnir {

ValueBias::Share ValueBias::share_for(const Position& position) {
  const Bitboard near =
      (Bitboard::of(position.last_move()).block() & position.layout().open).block();
  const Color mover = position.to_move();
  std::uint64_t key = (position.stones(mover) & near).hash() +
                      3 * (position.stones(opponent(mover)) & near).hash() +
                      5 * (position.in_atari() & near).hash();
  for (const Move move : {position.last_move(), position.move_before_last()}) {
    key = Random(key + 2 * move.point().index() + (mover == black ? 1 : 0)).next();
  }
  return {0, 0, static_cast<std::uint16_t>(key % patterns)};
}

float ValueBias::of(const Share& share) const {
  const Pool& pool = pools_[share.pattern];
  const std::int64_t weight = pool.weight.load(std::memory_order_relaxed);
  if (weight <= 0) return 0;
  const auto error = static_cast<float>(pool.error.load(std::memory_order_relaxed));
  return std::clamp(error / static_cast<float>(weight), -1.0F, 1.0F);
}

/// The weight is the visits to the power of 3/4, by roots, which every machine rounds alike.
void ValueBias::update(Share& share, float error, std::int64_t visits) {
  constexpr float one = 1024;
  constexpr std::int64_t most_visits = 1 << 20;
  const float root = std::sqrt(static_cast<float>(std::min(visits, most_visits)));
  const float weight = one * root * std::sqrt(root);
  const Share old = share;
  share.error = static_cast<std::int32_t>(weight * error);
  share.weight = static_cast<std::int32_t>(weight);
  add(share.pattern, share.error - old.error, share.weight - old.weight);
}

void ValueBias::clear() {
  for (Pool& pool : pools_) {
    pool.error.store(0, std::memory_order_relaxed);
    pool.weight.store(0, std::memory_order_relaxed);
  }
}

void ValueBias::add(std::uint16_t pattern, std::int64_t error, std::int64_t weight) {
  pools_[pattern].error.fetch_add(error, std::memory_order_relaxed);
  pools_[pattern].weight.fetch_add(weight, std::memory_order_relaxed);
}

}  // namespace fafnir
