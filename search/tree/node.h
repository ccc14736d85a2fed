#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <span>

#include "rules/position.h"
#include "search/tree/edge_view.h"
#include "search/tree/value_bias.h"
#include "search/utility.h"

namespace fafnir {

/// A node's place in its tree's arena.
using NodeId = std::uint32_t;
inline constexpr NodeId no_node = 0xffffffff;
/// Another thread is building it.
inline constexpr NodeId node_in_progress = 0xfffffffe;

/// The number of plies to a forced treasure: positive if the player who moves takes it, negative
/// if the enemy does, and zero if nothing is proven.
using Proof = std::int8_t;

/// What the selection kernel does not need to know of an edge.
struct Edge {
  NodeId child = no_node;
  Proof proof = 0;
  /// Then it loses no later than a defence does, though its proof may be the longer.
  bool ignores_threat = false;
};

/// The outcomes of some visits.
struct Tally {
  Outcome mean;
  /// Of the utility.
  float variance = 0;

  /// `share` is that of the new outcome in the mean.
  void add(const Outcome& outcome, float share);
};

/// What the search with the network knows of a node, for the player to move.
struct Valuation {
  /// The network's own utility.
  float first = 0;
  /// That and the edges' values together.
  float utility = 0;
  /// The sum of the priors of the edges that have been visited, for first-play urgency.
  float explored_prior = 0;
  ValueBias::Share bias;
};

/// A position and its edges, which follow it in the arena. There is one for each point worth
/// searching, and the last is the pass. The position and moves never change; all else needs the
/// lock. Several edges may lead to one node.
class alignas(32) Node {
 public:
  static constexpr int most_evaluator_arrays = RaveView::arrays;
  /// Floats lose a single game among too many. Past this count, the means are moving averages.
  static constexpr std::int32_t memory_span = 1 << 17;

  struct Shape {
    int evaluator_arrays = 0;
    /// Only a root has a tally for each edge. Elsewhere the children's own serve.
    bool is_root = false;
  };

  static std::size_t bytes_for(const Bitboard& points, Shape shape);
  /// There must be room for `bytes_for` it.
  Node(const Position& position, const Bitboard& points, Shape shape);

  const Position& position() const { return position_; }
  int edge_count() const { return edge_count_; }
  std::size_t bytes() const;
  Move move(int edge) const { return moves()[edge]; }
  int pass_edge() const { return edge_count_ - 1; }
  /// -1 if there is no such edge.
  int edge_of(Move move) const;
  bool is_root() const { return is_root_; }

  void lock();
  void unlock() { locked_.store(false, std::memory_order_release); }

  std::int64_t visits() const { return visits_; }
  EdgeView view();
  std::span<Edge> edges();

  /// Array number `index` of those that belong to the evaluator. They start at zero.
  float* evaluator_array(int index) { return array<float>((view_arrays + index) * sizeof(float)); }

  /// A narrow node lacks edges for some of its moves, so it is never proven lost.
  bool is_narrow() const { return is_narrow_; }
  void mark_narrow() { is_narrow_ = true; }
  /// For the player to move, over any first value and all visits.
  const Tally& tally() const { return tally_; }
  void set_first_value(const Outcome& outcome);
  bool has_first_value() const { return has_first_value_; }
  Valuation& valuation() { return valuation_; }
  /// A root takes over all that another node of its position has learnt.
  void inherit(Node& old, const std::function<Node&(NodeId)>& node_of);

  /// Of a root's edge.
  Tally& tally(int edge) { return array<Tally>(bytes_per_edge({evaluator_arrays_}))[edge]; }
  /// The mean of the visits to a root's edge, or what is proven of it.
  Outcome outcome(int edge);
  /// Ends a descent along an edge, and takes its virtual loss back.
  void record(int edge, const Outcome& outcome);

  void prove(int edge, int plies);
  /// The move need not have an edge.
  void prove_win(Move move, int plies);
  /// For the player to move: the quickest win, or the slowest loss if every edge loses.
  Proof proof() const;
  /// If a win is proven.
  Move winning_move() const { return winning_move_; }
  /// True once for each fourfold rise in the visits from `first_visits` on, when it is time to read
  /// deeper.
  bool claim_reading(int first_visits);

 private:
  static constexpr int view_arrays = 4;

  static int padded(int edges) {
    constexpr int step = EdgeView::edge_alignment;
    return (edges + step - 1) / step * step;
  }
  static std::size_t bytes_per_edge(Shape shape);
  static std::size_t bytes_for(int edges, Shape shape);
  template <class T>
  T* array(std::size_t bytes_before_per_edge) const {
    auto* arrays = reinterpret_cast<std::byte*>(const_cast<Node*>(this) + 1);
    return reinterpret_cast<T*>(arrays + bytes_before_per_edge * padded(edge_count_));
  }
  std::size_t float_bytes_per_edge() const {
    return (view_arrays + evaluator_arrays_) * sizeof(float);
  }
  Move* moves() const;

  Position position_;
  std::int64_t visits_ = 0;
  Tally tally_;
  Valuation valuation_;
  std::int16_t edge_count_;
  std::int16_t lost_edges_ = 0;
  Move winning_move_;
  Proof quickest_win_ = 0;
  Proof slowest_loss_ = 0;
  std::uint8_t readings_ = 0;
  std::uint8_t evaluator_arrays_;
  bool is_root_;
  bool is_narrow_ = false;
  bool has_first_value_ = false;
  std::atomic<bool> locked_ = false;
};

}  // namespace fafnir
