#pragma once

#include <atomic>
#include <cstddef>
#include <span>

#include "rules/position.h"
#include "search/tree/edge_view.h"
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
  float win_rate = 0;
  float margin = 0;
  float treasure_win = 0;
  float treasure_loss = 0;
  Proof proof = 0;
};

/// A position and its edges, which follow it in the arena. There is one for each point worth
/// searching, and the last is the pass. The position and moves never change; all else needs the
/// lock.
class alignas(64) Node {
 public:
  static constexpr int most_evaluator_arrays = RaveView::arrays;
  /// Floats lose a single game among too many. Past this count, the means are moving averages.
  static constexpr std::int32_t memory_span = 1 << 17;

  static std::size_t bytes_for(const Bitboard& points, int evaluator_arrays);
  /// There must be room for `bytes_for` it.
  Node(const Position& position, const Bitboard& points, int evaluator_arrays);

  const Position& position() const { return position_; }
  int edge_count() const { return edge_count_; }
  std::size_t bytes() const;
  Move move(int edge) const { return moves()[edge]; }
  int pass_edge() const { return edge_count_ - 1; }
  /// -1 if there is no such edge.
  int edge_of(Move move) const;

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
  /// For the player to move, over the first value and all visits.
  float mean_utility() const { return mean_utility_; }
  void set_first_value(float utility) { mean_utility_ = utility; }
  /// The sum of the priors of the edges that have been visited, for first-play urgency.
  float& explored_prior() { return explored_prior_; }
  /// Takes over all that a narrow node of the same position has learnt.
  void inherit(Node& narrow);

  /// The mean of the edge's visits, or what is proven of it.
  Outcome outcome(int edge);
  /// Ends a descent along an edge, and takes its virtual loss back.
  void record(int edge, const Outcome& outcome);
  /// Changes the utility of one visit that the edge has had.
  void amend(int edge, float change);
  void prove(int edge, int plies);
  /// For the player to move: the quickest win, or the slowest loss if every edge loses.
  Proof proof();

 private:
  static constexpr int view_arrays = 4;

  static int padded(int edges) {
    constexpr int step = EdgeView::edge_alignment;
    return (edges + step - 1) / step * step;
  }
  static std::size_t bytes_for(int edges, int evaluator_arrays);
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
  int edge_count_;
  float mean_utility_ = 0;
  float explored_prior_ = 0;
  std::uint8_t evaluator_arrays_;
  bool is_narrow_ = false;
  std::atomic<bool> locked_ = false;
};

}  // namespace fafnir
