#include "search/playout/playout_batch.h"

namespace fafnir {

void PlayoutBatch::add(Path& path, const Position& leaf, Random& random) {
  paths_[leaves_.size()].swap(path);
  Playout& playout = playouts_.emplace_back();
  playout.start = &leaves_.emplace_back(leaf);
  playout.seed = random.next();
  playout.treasures_fall = leaf.passes() < 2;
}

void PlayoutBatch::clear() {
  leaves_.clear();
  playouts_.clear();
}

}  // namespace fafnir
