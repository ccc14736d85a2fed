#pragma once

#include <atomic>
#include <cstddef>
#include <span>

#include "rules/position.h"
#include "search/edge_view.h"
#include "search/goal.h"

namespace fafnir {

/// A node's place in its tree's arena.
using NodeId = std::uint32_t;
inline constexpr NodeId no_node = 0xffffffff;
/// Another thread is building it.
inline constexpr NodeId node_in_progress = 0xfffffffe;

/// The number of plies to a forced treasure: positive if the player who moves takes it, negative
/// if the enemy does, and zero if nothing is proven.
using Proof = std::int8_t;

/// What the ranking kernel does not need to know of an edge.
struct Edge {
  NodeId child = no_node;
  float win_rate = 0;
  float margin = 0;
  Proof proof = 0;
};

/// A position and its edges, which follow it in the arena. There is one for each point worth
/// searching, and the last is the pass. The position and moves never change; all else needs the
/// lock.
class alignas(64) Node {
 public:
  static std::size_t bytes_for(const Bitboard& points);
  /// There must be room for `bytes_for(points)`.
  Node(const Position& position, const Bitboard& points);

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

  /// Declares that the promises are a network's policy, and that it gives the position `utility`.
  /// A narrow node lacks edges for some of its moves, so it is never proven lost.
  void follow_policy(float utility, bool is_narrow);
  bool follows_policy() const { return follows_policy_; }
  bool is_narrow() const { return is_narrow_; }
  /// For the player to move, over the network's opinion and all visits.
  float mean_utility() const { return mean_utility_; }
  /// The sum of the promises of the edges that have been visited.
  float explored_promise() const { return explored_promise_; }
  /// Takes over all that a narrow node of the same position has learnt.
  void inherit(Node& narrow);

  /// Ends a pending descent along an edge.
  void record(int edge, const Outcome& outcome);
  /// Changes the utility of one visit that the edge has had.
  void amend(int edge, float change);
  void prove(int edge, int plies);
  /// For the player to move: the quickest win, or the slowest loss if every edge loses.
  Proof proof();

 private:
  static int padded(int edges);
  static std::size_t bytes_for(int edges);
  template <class T>
  T* array(std::size_t bytes_before_per_edge) const;
  Move* moves() const;

  Position position_;
  std::int64_t visits_ = 0;
  int edge_count_;
  float mean_utility_ = 0;
  float explored_promise_ = 0;
  bool follows_policy_ = false;
  bool is_narrow_ = false;
  std::atomic<bool> locked_ = false;
};

}  // namespace fafnir
