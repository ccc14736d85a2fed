#include "search/network/opinion_cache.h"

#include <algorithm>

#include "rules/random.h"

namespace fafnir {
namespace {

/// With fewer, keys that collide would hide many entries.
constexpr std::size_t hashes_per_entry = 4;

constexpr std::size_t numbers_for(int points) { return 3 + 2 * points; }

constexpr std::size_t entry_bytes(int points) {
  return numbers_for(points) * sizeof(float) + sizeof(std::uint64_t) +
         hashes_per_entry * sizeof(std::uint32_t);
}

template <class SomeOpinion, class Visit>
void for_each_number(SomeOpinion& opinion, BoardSize size, Visit visit) {
  visit(opinion.win);
  visit(opinion.margin);
  visit(opinion.logit[Move::pass().point()]);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      visit(opinion.logit[{x, y}]);
      visit(opinion.ownership[{x, y}]);
    }
  }
}

}  // namespace

OpinionCache::OpinionCache(std::size_t bytes) : bytes_(std::max(bytes, entry_bytes(most_points))) {}

void OpinionCache::prepare_for(const Question& question) {
  if (question.layout == layout_ && question.goal == goal_) return;
  layout_ = question.layout;
  goal_ = question.goal;
  numbers_per_entry_ = numbers_for(layout_->size.area());
  capacity_ = bytes_ / entry_bytes(layout_->size.area());
  if (!numbers_) numbers_.reset(new float[bytes_ / sizeof(float)]);
  keys_.clear();
  entry_by_hash_.assign(capacity_ * hashes_per_entry, 0);
  next_entry_ = 0;
}

bool OpinionCache::recall(const Position& position, Opinion& opinion) const {
  const std::uint64_t key = key_of(position);
  const std::lock_guard lock(mutex_);
  const std::size_t entry = entry_by_hash_[key % entry_by_hash_.size()];
  if (entry >= keys_.size() || keys_[entry] != key) return false;
  const float* stored = &numbers_[entry * numbers_per_entry_];
  for_each_number(opinion, layout_->size, [&](float& number) { number = *stored++; });
  return true;
}

void OpinionCache::remember(const Position& position, const Opinion& opinion) {
  const std::uint64_t key = key_of(position);
  const std::lock_guard lock(mutex_);
  const std::size_t entry = next_entry_;
  next_entry_ = (entry + 1) % capacity_;
  if (entry == keys_.size()) keys_.emplace_back();
  keys_[entry] = key;
  entry_by_hash_[key % entry_by_hash_.size()] = static_cast<std::uint32_t>(entry);
  float* stored = &numbers_[entry * numbers_per_entry_];
  for_each_number(opinion, layout_->size, [&](float number) { *stored++ = number; });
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
