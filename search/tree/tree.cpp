#include "search/tree/tree.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <queue>
#include <vector>

namespace fafnir {
namespace {

/// Most transpositions are to recent nodes, and a larger table would take long to clear.
constexpr std::size_t most_slots = 1 << 17;
constexpr std::size_t bytes_per_slot = 1024;

}  // namespace

Tree::Tree(std::size_t bytes)
    : capacity_(bytes / sizeof(Cell)),
      cells_(new Cell[capacity_]),
      published_(std::clamp<std::size_t>(bytes / bytes_per_slot, 1, most_slots)) {
  clear();
}

void Tree::clear() {
  used_ = root_ = 0;
  forget_nodes();
}

void Tree::forget_nodes() {
  for (auto& slot : published_) slot.store(no_node, std::memory_order_relaxed);
  value_bias_.clear();
}

bool Tree::is_full() const {
  static const std::size_t largest_node =
      Node::bytes_for(Bitboard::whole({}), {Node::most_evaluator_arrays, true}) / sizeof(Cell);
  return used_.load(std::memory_order_relaxed) + largest_node > capacity_;
}

std::size_t Tree::bytes_used() const { return std::min(used_.load(), capacity_) * sizeof(Cell); }

NodeId Tree::add(const Position& position, const Bitboard& points, Node::Shape shape) {
  const std::size_t size = Node::bytes_for(points, shape) / sizeof(Cell);
  const std::size_t start = used_.fetch_add(size, std::memory_order_relaxed);
  if (start + size > capacity_) return no_node;
  new (&cells_[start]) Node(position, points, shape);
  return static_cast<NodeId>(start);
}

void Tree::publish(NodeId id) {
  published_[(*this)[id].position().key() % published_.size()].store(id, std::memory_order_release);
}

NodeId Tree::find_transposition(const Position& position) const {
  const NodeId id = published_[position.key() % published_.size()].load(std::memory_order_acquire);
  return id != no_node && (*this)[id].position().transposes(position) ? id : no_node;
}

void Tree::keep_subtree(const Position& position) {
  const NodeId root = is_empty() ? no_node : find(root_, position, 2);
  if (root == no_node) {
    clear();
  } else if (root != root_) {
    slide_to_front(root);
  }
}

void Tree::reclaim() {
  using Branch = std::pair<std::int32_t, NodeId*>;
  std::priority_queue<Branch> frontier;
  std::vector<bool> is_kept(capacity_);
  NodeId root = root_;
  frontier.emplace(0, &root);
  for (std::size_t kept = 0; !frontier.empty() && 2 * kept <= capacity_;) {
    const NodeId id = *frontier.top().second;
    frontier.pop();
    if (is_kept[id]) continue;
    is_kept[id] = true;
    Node& node = (*this)[id];
    kept += node.bytes() / sizeof(Cell);
    for (int edge = 0; edge < node.edge_count(); ++edge) {
      Edge& details = node.edges()[edge];
      // A proven win needs few visits, and its line is still to be reported.
      const std::int32_t worth =
          details.proof > 0 ? std::numeric_limits<std::int32_t>::max() : node.view().visits[edge];
      if (details.child != no_node) frontier.emplace(worth, &details.child);
    }
  }
  for (; !frontier.empty(); frontier.pop()) {
    if (NodeId& child = *frontier.top().second; !is_kept[child]) child = no_node;
  }
  slide_to_front(root);
}

NodeId Tree::find(NodeId id, const Position& position, int depth) const {
  if (id == no_node || (*this)[id].position().transposes(position)) return id;
  if (depth == 0) return no_node;
  for (const Edge& edge : (*this)[id].edges()) {
    if (const NodeId found = find(edge.child, position, depth - 1); found != no_node) return found;
  }
  return no_node;
}

/// With the root, in the order of the arena.
std::vector<NodeId> Tree::descendants(NodeId root) const {
  std::vector<NodeId> found{root};
  std::vector<bool> is_found(bytes_used() / sizeof(Cell));
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const Edge& edge : (*this)[found[i]].edges()) {
      if (edge.child == no_node || is_found[edge.child]) continue;
      is_found[edge.child] = true;
      found.push_back(edge.child);
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

/// Moving the nodes down in their order needs no second arena.
void Tree::slide_to_front(NodeId root) {
  const std::vector<NodeId> kept = descendants(root);
  forget_nodes();
  std::vector<NodeId> places{0};
  for (const NodeId id : kept) places.push_back(places.back() + (*this)[id].bytes() / sizeof(Cell));
  const auto place_of = [&](NodeId id) {
    return places[std::lower_bound(kept.begin(), kept.end(), id) - kept.begin()];
  };

  root_ = place_of(root);
  for (std::size_t i = 0; i < kept.size(); ++i) {
    Node& node = (*this)[kept[i]];
    for (Edge& edge : node.edges()) {
      if (edge.child != no_node) edge.child = place_of(edge.child);
    }
    std::memmove(&cells_[places[i]], &cells_[kept[i]], node.bytes());
    if (Node& moved = (*this)[places[i]]; moved.has_first_value()) {
      publish(places[i]);
      value_bias_.add(moved.valuation().bias);
    }
  }
  used_ = places.back();
}

}  // namespace fafnir
