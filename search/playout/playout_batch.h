#pragma once

#include <span>

#include "rules/base/random.h"
#include "search/evaluator.h"

namespace fafnir {

/// Leaves that wait until there are enough to fill the kernel's lanes, with their paths.
class PlayoutBatch {
 public:
  PlayoutBatch() : paths_(playout_batch) {
    leaves_.reserve(playout_batch);  // Playouts point into it.
  }

  /// Takes the path's steps, and gives it those of an earlier one.
  void add(Path& path, const Position& leaf, Random& random);
  void clear();

  const Path& path(std::size_t leaf) const { return paths_[leaf]; }
  /// In the order of their leaves.
  std::span<Playout> playouts() { return playouts_; }

 private:
  std::vector<Path> paths_;
  std::vector<Position> leaves_;
  std::vector<Playout> playouts_;
};

}  // namespace fafnir
