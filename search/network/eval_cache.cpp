#include "search/network/eval_cache.h"

#include "rules/base/random.h"

namespace fafnir {

void EvalCache::prepare_for(const Question& question) {
  if (question.layout == layout_ && question.utility == utility_) return;
  layout_ = question.layout;
  utility_ = question.utility;
  for (Slot& slot : slots_) slot.key.reset();
}

const NetworkOutput* EvalCache::recall(const Position& position) const {
  const std::uint64_t key = key_of(position);
  const Slot& slot = slots_[key % slots_.size()];
  return slot.key == key ? &slot.output : nullptr;
}

void EvalCache::remember(const Position& position, const NetworkOutput& output) {
  const std::uint64_t key = key_of(position);
  Slot& slot = slots_[key % slots_.size()];
  slot.key = key;
  slot.output = output;
}

std::uint64_t EvalCache::key_of(const Position& position) const {
  const int half_points = static_cast<int>(2 * utility_.score_offset(position));
  std::uint64_t key = Random(position.hash_of_stones()).next() + position.ko().hash();
  for (const int fact : {static_cast<int>(position.to_move() == black), position.passes(),
                         position.eggs(black), position.eggs(white), half_points}) {
    key = Random(key + fact).next();
  }
  return key;
}

}  // namespace fafnir
