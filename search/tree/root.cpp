#include "search/tree/root.h"

#include <algorithm>

#include "search/tree/proofs.h"
#include "search/tree/worker.h"

namespace fafnir {
namespace {

/// Visits that an earlier search gave without the penalty could keep such a move in front.
bool is_led_by_penalized_move(Node& root, const Question& question) {
  const EdgeView edges = root.view();
  float least = EdgeView::barred;
  float leaders = 0;
  int most_visits = 0;
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    if (!question.allows(root.move(edge))) continue;
    const float penalty = question.penalty[root.move(edge).point()];
    least = std::min(least, penalty);
    if (edges.visits[edge] > most_visits) leaders = penalty;
    most_visits = std::max(most_visits, edges.visits[edge]);
  }
  return leaders > least;
}

/// A node from below the root may lack moves, and has no tallies for them.
void replace_root(Tree& tree, const Question& question, Evaluator& evaluator) {
  if (tree.is_full()) tree.reclaim();
  const NodeId id = expand(tree, question, evaluator, question.position, 0).node;
  if (id == no_node) return tree.clear();
  tree[id].inherit(tree.root(), [&](NodeId child) -> Node& { return tree[child]; });
  tree.set_root(id);
}

/// A pass with a known result needs no visits, and would keep them from moves that only look
/// worse at first. The search turns to it only if all else is proven lost.
void settle_pass(Node& root, double black_margin, const Evaluator& evaluator) {
  constexpr float below_any_open_move = 10;
  const EdgeView edges = root.view();
  const int pass = root.pass_edge();
  edges.visits[pass] = 0;
  edges.virtual_loss[pass] = 1;
  evaluator.back_up({{&root, pass}},
                    Utility::of_count(root.position().layout().size, black_margin));
  edges.penalty[pass] += below_any_open_move;
}

}  // namespace

void prepare_root(Tree& tree, const Question& question, Evaluator& evaluator) {
  if (!tree.is_empty() && is_led_by_penalized_move(tree.root(), question)) tree.clear();
  if (!tree.is_empty() && !tree.root().is_root()) replace_root(tree, question, evaluator);
  if (tree.is_empty()) expand(tree, question, evaluator, question.position, 0);
  Node& root = tree.root();
  const EdgeView edges = root.view();
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    const bool loses = root.edges()[edge].proof < 0;
    edges.penalty[edge] = loses ? EdgeView::barred : question.penalty[root.move(edge).point()];
  }
  evaluator.adopt_root(root);
  if (question.margin_after_pass) settle_pass(root, *question.margin_after_pass, evaluator);
  prove_forced_capture(root, question.allowed_points(), 5);
}

}  // namespace fafnir
