#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "search/tree/node.h"

namespace fafnir {

/// Nodes in one arena of a fixed size. The system supplies its pages as they are first used. Lines
/// that transpose may share a node. That makes no cycle, since a position counts its prisoners.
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
  NodeId add(const Position& position, const Bitboard& points, Node::Shape shape);
  /// Lets `find_transposition` find a node whose edges are ready. It may hide an earlier one.
  void publish(NodeId id);
  /// `no_node` if it knows none.
  NodeId find_transposition(const Position& position) const;
  ValueBias& value_bias() { return value_bias_; }

  // These need the tree to themselves.

  void clear();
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
  std::vector<NodeId> descendants(NodeId root) const;
  void slide_to_front(NodeId root);
  void forget_nodes();

  std::size_t capacity_;
  std::unique_ptr<Cell[]> cells_;  ///< A vector would touch every page.
  std::atomic<std::size_t> used_ = 0;
  NodeId root_ = 0;
  /// By a position's key.
  std::vector<std::atomic<NodeId>> published_;
  ValueBias value_bias_;
};

}  // namespace fafnir
