#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "search/network/inference.h"
#include "search/question.h"

namespace fafnir {

/// The network's latest opinions. A search meets many positions again by another order of moves,
/// above all with dragons, which have few moves to put in order. The last moves are inputs of the
/// network, but count for nothing here: the first opinion of a position stands for every order.
class OpinionCache {
 public:
  /// It holds at least one opinion. The system supplies the memory as it is first used.
  explicit OpinionCache(std::size_t bytes);

  /// Call it before each search, while no other thread uses the cache. It forgets all unless the
  /// layout and the goal are those of the last question.
  void prepare_for(const Question& question);

  // Many threads may call these at once.

  /// Fills in the board's points and the pass, or returns false and changes nothing.
  bool recall(const Position& position, Opinion& opinion) const;
  /// When the cache is full, this takes the place of the oldest.
  void remember(const Position& position, const Opinion& opinion);

 private:
  std::uint64_t key_of(const Position& position) const;

  std::size_t bytes_;
  std::shared_ptr<const Layout> layout_;
  Goal goal_{};
  std::size_t numbers_per_entry_ = 0;
  std::size_t capacity_ = 0;
  std::unique_ptr<float[]> numbers_;  ///< A vector would touch every page.

  mutable std::mutex mutex_;
  std::vector<std::uint64_t> keys_;
  /// Where a key's entry is, if `keys_` agrees.
  std::vector<std::uint32_t> entry_by_hash_;
  std::size_t next_entry_ = 0;
};

}  // namespace fafnir
