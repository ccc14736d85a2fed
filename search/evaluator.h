#pragma once

#include <optional>
#include <vector>

#include "search/owner_map.h"
#include "search/tree/tree.h"

namespace fafnir {

struct Step {
  Node* node;
  int edge;
};
/// A descent, from the root down.
using Path = std::vector<Step>;

/// One thread's way of valuing leaves, with the priors, selection and back-up that go with it. The
/// descent in tree/worker.cpp knows no more of playouts or of the network than this. Outcomes are
/// Black's.
class Evaluator {
 public:
  struct Expansion {
    /// `no_node` if the tree is full.
    NodeId node;
    /// If making the node has valued its position too. The descent then ends there.
    std::optional<Outcome> value;
  };

  /// When the treasure solver first looks at a node, and its budget then and later.
  struct ReadingEffort {
    int first_visits;
    float nodes_per_visit;
    /// The share of that for a capture by a player who is not clearly ahead.
    float share_if_unlikely;
  };

  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  /// The edge to descend along. The caller holds the node's lock.
  virtual int select(Node& node) const = 0;
  /// An edge gets its node on the first descent after so many.
  virtual float visits_to_expand() const = 0;
  virtual ReadingEffort reading_effort() const = 0;
  /// Adds a node with its priors. Only the root is sure to get an edge for each of `points`.
  virtual Expansion expand(Tree& tree, const Position& position, const Bitboard& points,
                           bool is_root) = 0;
  /// Before each search, whether the root is new or reused.
  virtual void adopt_root(Node& root) = 0;

  /// Values the leaf and backs it up, now or by the end of the batch. It may take the path's steps.
  /// `value` is that of the leaf's expansion.
  virtual void evaluate(Path& path, const Position& leaf, std::optional<Outcome> value) = 0;
  /// For a descent that ends in a known count.
  virtual void back_up(const Path& path, const Outcome& outcome) const = 0;
  /// For one that ends in a treasure, taken or proven in `position`.
  virtual void back_up_treasure(const Path& path, const Position& position, Color winner) = 0;

  /// The descents of the next batch, given the root's visits from earlier searches and from this.
  virtual int batch_size(std::int64_t reused_visits, std::int64_t new_visits) const = 0;
  virtual void finish_batch() = 0;
  /// What the last batch, or the root, has shown.
  virtual void add_ownership(OwnerMap& owner_map) const = 0;

  /// In proportion to the edge's prior probability.
  virtual float prior(Node& node, int edge) const = 0;
  /// What the priors add to an edge's standing, in utility. It decides between equal visits.
  virtual float tie_break(Node& node, int edge) const = 0;
  /// The least that a root's edge is likely to be worth. With nothing, the visits decide.
  virtual std::optional<float> lower_bound(Node& root, int edge) const = 0;
};

}  // namespace fafnir
