#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/network/inference.h"
#include "search/question.h"

namespace fafnir {

/// The network's latest outputs, for one thread. The last moves are inputs of the network, but
/// count for nothing here: the first output for a position stands for every order of its moves.
class EvalCache {
 public:
  explicit EvalCache(std::size_t slots) : slots_(slots) {}

  /// Call it before each search. It forgets all unless the layout and the utility are those of the
  /// last question.
  void prepare_for(const Question& question);

  /// Null if it has none. The output lasts until the next is remembered.
  const NetworkOutput* recall(const Position& position) const;
  /// It may take the place of another.
  void remember(const Position& position, const NetworkOutput& output);

 private:
  struct Slot {
    std::optional<std::uint64_t> key;
    NetworkOutput output;
  };

  std::uint64_t key_of(const Position& position) const;

  std::shared_ptr<const Layout> layout_;
  Utility utility_{};
  std::vector<Slot> slots_;
};

}  // namespace fafnir
