#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace fafnir::sgf {

struct Property {
  /// As written, which in old files includes small letters.
  std::string name;
  /// With their escapes.
  std::vector<std::string> values;
  int line = 0;

  /// Whether the name is `id`, once the small letters of "AddBlack" are dropped.
  bool is(std::string_view id) const;
};

/// An index into a tree's nodes.
using NodeId = int;
inline constexpr NodeId no_node = -1;

struct Node {
  std::vector<Property> properties;
  NodeId parent = no_node;
  /// The first continues the line, and the others are variations.
  std::vector<NodeId> children = {};

  /// Null if there is none.
  const Property* find(std::string_view id) const;
  const Property* move() const { return find("B") != nullptr ? find("B") : find("W"); }
  /// With no values, it removes the property.
  void set(std::string_view id, std::vector<std::string> values);
};

/// All that a file holds: its games, with their variations and every property, known or not. It is
/// flat, so that no depth of nesting needs a stack.
class Tree {
 public:
  Node& operator[](NodeId id) { return nodes_[id]; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  int size() const { return static_cast<int>(nodes_.size()); }
  /// The root of each game.
  const std::vector<NodeId>& games() const { return games_; }

  /// As the last child of `parent`, or with `no_node` as a further game.
  NodeId add(NodeId parent, std::vector<Property> properties = {});
  /// Takes a node that is no root out of the tree, with all below it.
  void cut(NodeId id);

  /// From its game's root.
  std::vector<NodeId> path_to(NodeId id) const;
  /// By the first child at every step.
  NodeId end_of_line(NodeId id) const;
  /// In the order of the file.
  std::vector<NodeId> in_order() const;

 private:
  std::deque<Node> nodes_;
  std::vector<NodeId> games_;
};

}  // namespace fafnir::sgf
