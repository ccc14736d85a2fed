#pragma once

#include <atomic>
#include <memory>

#include "search/tree/node.h"

namespace fafnir {

/// Nodes in one arena of a fixed size. The system supplies its pages as they are first used.
class Tree {
 public:
  explicit Tree(std::size_t bytes);

  bool is_empty() const { return used_ == 0; }
  bool is_full() const;
  std::size_t bytes_used() const;
  Node& operator[](NodeId id) const { return *reinterpret_cast<Node*>(&cells_[id]); }
  /// The first node that was added, until another takes its place.
  Node& root() const { return (*this)[root_]; }

  /// `no_node` if there is no room. Many threads may add at once.
  NodeId add(const Position& position, const Bitboard& points, int evaluator_arrays);

  // These need the tree to themselves.

  void clear() { used_ = root_ = 0; }
  void set_root(NodeId id) { root_ = id; }
  /// Keeps only what lies under `position`, if it is the root or up to two moves below it.
  void keep_subtree(const Position& position);
  /// Frees half of the arena, by dropping the least visited nodes. Their edges keep what they have
  /// learnt, and grow a node again when they are next visited.
  void reclaim();

 private:
  struct alignas(Node) Cell {
    std::array<std::byte, alignof(Node)> bytes;
  };

  NodeId find(NodeId id, const Position& position, int depth) const;
  void slide_to_front(NodeId root);

  std::size_t capacity_;
  std::unique_ptr<Cell[]> cells_;  ///< A vector would touch every page.
  std::atomic<std::size_t> used_ = 0;
  NodeId root_ = 0;
};

}  // namespace fafnir
