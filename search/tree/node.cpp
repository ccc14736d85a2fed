#include "search/tree/node.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <thread>

namespace fafnir {

std::size_t Node::bytes_for(int edges, int evaluator_arrays) {
  const std::size_t per_edge =
      (view_arrays + evaluator_arrays) * sizeof(float) + sizeof(Edge) + sizeof(Move);
  const std::size_t bytes = sizeof(Node) + padded(edges) * per_edge;
  return (bytes + alignof(Node) - 1) / alignof(Node) * alignof(Node);
}

std::size_t Node::bytes_for(const Bitboard& points, int evaluator_arrays) {
  return bytes_for(points.count() + 1, evaluator_arrays);
}

std::size_t Node::bytes() const { return bytes_for(edge_count_, evaluator_arrays_); }

EdgeView Node::view() {
  const auto field = [this](std::size_t index) { return array<float>(index * sizeof(float)); };
  return {padded(edge_count_), array<std::int32_t>(0), field(1), field(2), field(3), moves()};
}

std::span<Edge> Node::edges() {
  return {array<Edge>(float_bytes_per_edge()), static_cast<std::size_t>(edge_count_)};
}

Move* Node::moves() const { return array<Move>(float_bytes_per_edge() + sizeof(Edge)); }

Node::Node(const Position& position, const Bitboard& points, int evaluator_arrays)
    : position_(position), edge_count_(points.count() + 1), evaluator_arrays_(evaluator_arrays) {
  const EdgeView fields = view();
  std::fill_n(array<std::byte>(0), float_bytes_per_edge() * fields.padded_count, std::byte{0});
  std::fill(fields.penalty + edge_count_, fields.penalty + fields.padded_count,
            2 * EdgeView::barred);
  std::uninitialized_default_construct(edges().begin(), edges().end());
  Move* next = moves();
  for (const Point point : points) std::construct_at(next++, point);
  std::uninitialized_fill(next, moves() + fields.padded_count, Move::pass());
}

int Node::edge_of(Move move) const {
  const Move* end = moves() + edge_count_;
  const Move* found = std::find<const Move*>(moves(), end, move);
  return found == end ? -1 : static_cast<int>(found - moves());
}

void Node::lock() {
  constexpr int spins_before_yield = 2000;
  while (locked_.exchange(true, std::memory_order_acquire)) {
    for (int spins = 0; locked_.load(std::memory_order_relaxed); ++spins) {
      if (spins > spins_before_yield) std::this_thread::yield();
    }
  }
}

void Node::inherit(Node& narrow) {
  const EdgeView from = narrow.view();
  const EdgeView to = view();
  for (int old_edge = 0; old_edge < narrow.edge_count(); ++old_edge) {
    const int edge = edge_of(narrow.move(old_edge));
    edges()[edge] = narrow.edges()[old_edge];
    to.visits[edge] = from.visits[old_edge];
    to.utility[edge] = from.utility[old_edge];
  }
  visits_ = narrow.visits_;
  mean_utility_ = narrow.mean_utility_;
  explored_prior_ = narrow.explored_prior_;
}

Outcome Node::outcome(int edge) {
  const Edge& details = edges()[edge];
  if (details.proof != 0) return Utility::of_treasure(details.proof > 0 ? black : white);
  return {details.win_rate, details.margin, view().utility[edge], details.treasure_win,
          details.treasure_loss};
}

void Node::record(int edge, const Outcome& outcome) {
  const EdgeView fields = view();
  std::int32_t& visits = fields.visits[edge];
  if (visits < std::numeric_limits<std::int32_t>::max()) ++visits;
  fields.virtual_loss[edge] -= 1;
  const float weight = 1 / static_cast<float>(std::min(visits, memory_span));
  Edge& details = edges()[edge];
  fields.utility[edge] += weight * (outcome.utility - fields.utility[edge]);
  details.win_rate += weight * (outcome.win - details.win_rate);
  details.margin += weight * (outcome.margin - details.margin);
  details.treasure_win += weight * (outcome.treasure_win - details.treasure_win);
  details.treasure_loss += weight * (outcome.treasure_loss - details.treasure_loss);
  mean_utility_ += (outcome.utility - mean_utility_) /
                   static_cast<float>(std::min<std::int64_t>(visits_ + 2, memory_span));
  ++visits_;
}

void Node::amend(int edge, float change) {
  const EdgeView fields = view();
  fields.utility[edge] += change / static_cast<float>(std::min(fields.visits[edge], memory_span));
  mean_utility_ += change / static_cast<float>(std::min<std::int64_t>(visits_ + 1, memory_span));
}

void Node::prove(int edge, int plies) {
  constexpr int longest = std::numeric_limits<Proof>::max();
  edges()[edge].proof = static_cast<Proof>(std::clamp(plies, -longest, longest));
  if (plies < 0) view().penalty[edge] = EdgeView::barred;
}

Proof Node::proof() {
  Proof quickest_win = 0;
  Proof slowest_loss = 0;
  bool all_lose = !is_narrow_;
  for (const Edge& edge : edges()) {
    if (edge.proof > 0 && (quickest_win == 0 || edge.proof < quickest_win)) {
      quickest_win = edge.proof;
    }
    slowest_loss = std::min(slowest_loss, edge.proof);
    all_lose = all_lose && edge.proof < 0;
  }
  return all_lose ? slowest_loss : quickest_win;
}

}  // namespace fafnir
