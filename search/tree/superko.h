#pragma once

#include <vector>

#include "rules/game.h"

namespace fafnir {

/// The game's rule against repetition, for a search that no longer has the game.
class Superko {
 public:
  explicit Superko(const Game& game);

  /// For the position after a stone. It knows the game's by their 64-bit hashes.
  bool repeats_game(const Position& position) const;
  bool repeats(const Position& position, const Position& earlier) const;

 private:
  std::uint64_t hash_of(const Position& position) const;

  KoRule rule_;
  /// Sorted.
  std::vector<std::uint64_t> history_;
};

}  // namespace fafnir
