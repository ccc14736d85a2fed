#pragma once

#include "search/evaluator.h"
#include "search/question.h"

namespace fafnir {

/// Makes the node of a position `depth` moves below the root, with what short reading proves.
Evaluator::Expansion expand(Tree& tree, const Question& question, Evaluator& evaluator,
                            const Position& position, int depth);

/// One thread's share of the search: descents through the shared tree, each to a leaf for its
/// evaluator or to a known result.
class Worker {
 public:
  /// All three must outlive it. The evaluator is for this worker alone.
  Worker(Tree& tree, const Question& question, Evaluator& evaluator)
      : tree_(tree),
        question_(question),
        evaluator_(evaluator),
        visits_to_expand_(evaluator.visits_to_expand()),
        has_treasures_(question.layout->treasures.any()) {}

  /// Returns false when proofs have left the root nothing to search.
  bool run_batch(int descents);
  /// A batch of one descent, which starts with this edge of the root.
  void visit(int root_edge);

 private:
  struct Choice {
    /// The node to go on to; `node_in_progress` if it is now this thread's task to make it; or
    /// `no_node` if the descent ends here.
    NodeId child;
    /// Such an edge is still chosen in a narrow node that has no other.
    bool is_lost;
  };

  void descend(std::optional<int> first_edge);
  void read_if_due(Node& node);
  bool breaks_superko(const Position& leaf) const;
  void bar_last_step();
  Choice choose_edge(Node& node, std::optional<int> chosen);
  bool may_grow(Node& node, int edge) const;
  bool ends_game(const Position& leaf);
  NodeId pass_through(const Position& leaf, NodeId child);
  bool settle_if_proven(Node& node);
  bool root_is_solved() const;

  Tree& tree_;
  const Question& question_;
  Evaluator& evaluator_;
  float visits_to_expand_;
  bool has_treasures_;
  Path path_;
};

}  // namespace fafnir
