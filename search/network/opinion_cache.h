#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/network/inference.h"
#include "search/question.h"

namespace fafnir {

/// The network's latest opinions, for one thread. The last moves are inputs of the network, but
/// count for nothing here: the first opinion of a position stands for every order of its moves.
class OpinionCache {
 public:
  explicit OpinionCache(std::size_t slots) : slots_(slots) {}

  /// Call it before each search. It forgets all unless the layout and the goal are those of the
  /// last question.
  void prepare_for(const Question& question);

  /// Null if it has none. The opinion lasts until the next is remembered.
  const Opinion* recall(const Position& position) const;
  /// It may take the place of another.
  void remember(const Position& position, const Opinion& opinion);

 private:
  struct Slot {
    std::optional<std::uint64_t> key;
    Opinion opinion;
  };

  std::uint64_t key_of(const Position& position) const;

  std::shared_ptr<const Layout> layout_;
  Goal goal_{};
  std::vector<Slot> slots_;
};

}  // namespace fafnir
