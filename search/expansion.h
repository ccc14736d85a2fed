#pragma once

#include "search/evaluator.h"
#include "search/kernels.h"
#include "search/network/inference.h"
#include "search/question.h"
#include "search/tree.h"

namespace fafnir {

/// Makes new nodes, with their priors and with what short reading proves.
struct Expander {
  Tree& tree;
  const Kernels& kernels;
  const Evaluator& evaluator;
  const Question& question;

  /// For a position `depth` moves below the root. `no_node` if the tree is full.
  /// With the network's opinion of it, only the root gets edges for its unlikely moves.
  NodeId expand(const Position& position, int depth, const Opinion* opinion = nullptr) const;
  /// Gives the tree the question's root, and reads deeper there than elsewhere.
  void prepare_root(const Opinion* opinion = nullptr) const;
};

}  // namespace fafnir
