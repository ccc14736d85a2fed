#include "search/network/opinion_cache.h"

#include "rules/random.h"

namespace fafnir {

void OpinionCache::prepare_for(const Question& question) {
  if (question.layout == layout_ && question.goal == goal_) return;
  layout_ = question.layout;
  goal_ = question.goal;
  for (Slot& slot : slots_) slot.key.reset();
}

const Opinion* OpinionCache::recall(const Position& position) const {
  const std::uint64_t key = key_of(position);
  const Slot& slot = slots_[key % slots_.size()];
  return slot.key == key ? &slot.opinion : nullptr;
}

void OpinionCache::remember(const Position& position, const Opinion& opinion) {
  const std::uint64_t key = key_of(position);
  Slot& slot = slots_[key % slots_.size()];
  slot.key = key;
  slot.opinion = opinion;
}

std::uint64_t OpinionCache::key_of(const Position& position) const {
  const int half_points = static_cast<int>(2 * goal_.head_start(position));
  std::uint64_t key = Random(position.hash_of_stones()).next() + position.ko().hash();
  for (const int fact : {static_cast<int>(position.to_move() == black), position.passes(),
                         position.eggs(black), position.eggs(white), half_points}) {
    key = Random(key + fact).next();
  }
  return key;
}

}  // namespace fafnir
