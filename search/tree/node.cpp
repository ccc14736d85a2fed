#include "search/tree/node.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <thread>

namespace fafnir {
namespace {

Proof as_proof(int plies) {
  constexpr int longest = std::numeric_limits<Proof>::max();
  return static_cast<Proof>(std::clamp(plies, -longest, longest));
}

}  // namespace

void Tally::add(const Outcome& outcome, float share) {
  const float surprise = outcome.utility - mean.utility;
  variance = (1 - share) * (variance + share * surprise * surprise);
  mean.move_towards(outcome, share);
}

std::size_t Node::bytes_per_edge(Shape shape) {
  return (view_arrays + shape.evaluator_arrays) * sizeof(float) + sizeof(Edge) + sizeof(Move) +
         (shape.is_root ? sizeof(Tally) : 0);
}

std::size_t Node::bytes_for(int edges, Shape shape) {
  static_assert(2 * EdgeView::edge_alignment % alignof(Node) == 0);
  return sizeof(Node) + padded(edges) * bytes_per_edge(shape);
}

std::size_t Node::bytes_for(const Bitboard& points, Shape shape) {
  return bytes_for(points.count() + 1, shape);
}

std::size_t Node::bytes() const { return bytes_for(edge_count_, {evaluator_arrays_, is_root_}); }

EdgeView Node::view() {
  const auto field = [this](std::size_t index) { return array<float>(index * sizeof(float)); };
  return {padded(edge_count_), array<std::int32_t>(0), field(1), field(2), field(3), moves()};
}

std::span<Edge> Node::edges() {
  return {array<Edge>(float_bytes_per_edge()), static_cast<std::size_t>(edge_count_)};
}

Move* Node::moves() const { return array<Move>(float_bytes_per_edge() + sizeof(Edge)); }

Node::Node(const Position& position, const Bitboard& points, Shape shape)
    : position_(position),
      edge_count_(static_cast<std::int16_t>(points.count() + 1)),
      evaluator_arrays_(shape.evaluator_arrays),
      is_root_(shape.is_root) {
  const EdgeView fields = view();
  std::fill_n(array<std::byte>(0), float_bytes_per_edge() * fields.padded_count, std::byte{0});
  std::fill(fields.penalty + edge_count_, fields.penalty + fields.padded_count,
            2 * EdgeView::barred);
  std::uninitialized_default_construct(edges().begin(), edges().end());
  if (is_root_) std::uninitialized_default_construct_n(&tally(0), edge_count_);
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

void Node::set_first_value(const Outcome& outcome) {
  tally_.mean = outcome;
  valuation_.first = valuation_.utility = outcome.utility;
  has_first_value_ = true;
}

/// The few visits of an edge without a child are lost, as nothing says how they ended.
void Node::inherit(Node& old, const std::function<Node&(NodeId)>& node_of) {
  const EdgeView from = old.view();
  const EdgeView to = view();
  for (int old_edge = 0; old_edge < old.edge_count(); ++old_edge) {
    const int edge = edge_of(old.move(old_edge));
    const auto [child, proof, ignores_threat] = old.edges()[old_edge];
    if (proof != 0) prove(edge, proof);
    edges()[edge].ignores_threat = ignores_threat;
    for (int i = 0; i < evaluator_arrays_ && !old.is_narrow_; ++i) {
      evaluator_array(i)[edge] = old.evaluator_array(i)[old_edge];
    }
    if (child == no_node) continue;
    const Tally& below = node_of(child).tally_;
    edges()[edge].child = child;
    tally(edge) = {below.mean.reversed(), below.variance};
    to.visits[edge] = from.visits[old_edge];
    to.utility[edge] = from.utility[old_edge];
    visits_ += from.visits[old_edge];
  }
  if (old.quickest_win_ > 0) prove_win(old.winning_move_, old.quickest_win_);
  tally_ = old.tally_;
  valuation_ = old.valuation_;
}

Outcome Node::outcome(int edge) {
  if (const Proof proof = edges()[edge].proof; proof != 0) {
    return Utility::of_treasure(proof > 0 ? black : white);
  }
  Outcome outcome = tally(edge).mean;
  outcome.utility = view().utility[edge];
  return outcome;
}

void Node::record(int edge, const Outcome& outcome) {
  const EdgeView fields = view();
  std::int32_t& visits = fields.visits[edge];
  if (visits < std::numeric_limits<std::int32_t>::max()) ++visits;
  fields.virtual_loss[edge] -= 1;
  const float share = 1 / static_cast<float>(std::min(visits, memory_span));
  fields.utility[edge] += share * (outcome.utility - fields.utility[edge]);
  if (is_root_) tally(edge).add(outcome, share);
  const std::int64_t outcomes = ++visits_ + (has_first_value_ ? 1 : 0);
  tally_.add(outcome, 1 / static_cast<float>(std::min<std::int64_t>(outcomes, memory_span)));
}

void Node::prove(int edge, int plies) {
  if (plies > 0) return prove_win(move(edge), plies);
  Proof& proof = edges()[edge].proof;
  if (proof == 0) ++lost_edges_;
  if (proof == 0 || plies > proof) proof = as_proof(plies);
  slowest_loss_ = std::min(slowest_loss_, proof);
  view().penalty[edge] = EdgeView::barred;
}

void Node::prove_win(Move move, int plies) {
  const auto is_quicker = [&](Proof known) { return known == 0 || plies < known; };
  if (const int edge = edge_of(move); edge >= 0 && is_quicker(edges()[edge].proof)) {
    edges()[edge].proof = as_proof(plies);
  }
  if (is_quicker(quickest_win_)) {
    quickest_win_ = as_proof(plies);
    winning_move_ = move;
  }
}

Proof Node::proof() const {
  return lost_edges_ == edge_count_ && !is_narrow_ ? slowest_loss_ : quickest_win_;
}

bool Node::claim_reading(int first_visits) {
  const auto due = [&] { return std::int64_t{first_visits} << 2 * readings_; };
  if (visits_ < due()) return false;
  while (visits_ >= due()) ++readings_;
  return true;
}

}  // namespace fafnir
