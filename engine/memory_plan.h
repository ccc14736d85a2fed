#pragma once

#include <cstddef>

namespace fafnir {

/// Shares the limit of `--memory` between the search's tree and the game in hand.
class MemoryPlan {
 public:
  static constexpr int default_megabytes = 512;

  explicit MemoryPlan(int megabytes = default_megabytes, int threads = 1);

  /// It changes only now and then as a game grows, since a change costs the tree.
  std::size_t tree_bytes(std::size_t turns = 0) const;
  /// The longest game, and the largest SGF file, that leave room for a tree.
  int most_turns() const;
  std::size_t largest_sgf() const;

 private:
  /// What the program itself and the threads' stacks leave.
  std::size_t free_bytes_;
};

}  // namespace fafnir
