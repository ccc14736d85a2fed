#include "search/tree/worker.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "search/tree/proofs.h"

namespace fafnir {

namespace {

Bitboard points_at(const Question& question, const Position& position, std::size_t depth) {
  Bitboard points = position.playable();
  for (const Ban& ban : question.deep_bans) {
    if (ban.color == position.to_move() && std::cmp_less(depth, ban.plies)) points -= ban.points;
  }
  return points;
}

}  // namespace

Evaluator::Expansion expand(Tree& tree, const Question& question, Evaluator& evaluator,
                            const Position& position, int depth) {
  const Bitboard points = points_at(question, position, depth);
  const Evaluator::Expansion expansion = evaluator.expand(tree, position, points, depth == 0);
  const NodeId id = expansion.node;
  if (id == no_node) return expansion;
  if (Node& node = tree[id]; position.layout().treasures.any() && !node.is_narrow()) {
    prove_neglect(node);
    prove_forced_capture(node, points, 3);
  }
  // Only such a node can tell its value to every edge that leads to it.
  if (expansion.value) tree.publish(id);
  return expansion;
}

bool Worker::run_batch(int descents) {
  if (root_is_solved()) return false;
  for (int i = 0; i < descents; ++i) descend(std::nullopt);
  evaluator_.finish_batch();
  return true;
}

void Worker::visit(int root_edge) {
  descend(root_edge);
  evaluator_.finish_batch();
}

void Worker::descend(std::optional<int> first_edge) {
  path_.clear();
  for (Node* node = &tree_.root();;) {
    if (has_treasures_) {
      read_if_due(*node);
      if (!path_.empty() && settle_if_proven(*node)) return;
    }
    auto [child, is_lost] = choose_edge(*node, path_.empty() ? first_edge : std::nullopt);
    const Position& position = node->position();
    if (is_lost) return evaluator_.back_up_treasure(path_, position, opponent(position.to_move()));
    // A pass may end the game by its place in the path, though its edge has a node.
    const Move move = node->move(path_.back().edge);
    if (child >= node_in_progress || move.is_pass()) {
      const Position leaf = position.after(move);
      if (child == node_in_progress && breaks_superko(leaf)) return bar_last_step();
      child = ends_game(leaf) ? no_node : pass_through(leaf, child);
      if (child == no_node) return;
    }
    node = &tree_[child];
  }
}

/// The more a node matters, the longer the solver may take over it.
void Worker::read_if_due(Node& node) {
  std::unique_lock lock(node);
  const Evaluator::ReadingEffort effort = evaluator_.reading_effort();
  if (!question_.reads_deeply || node.proof() != 0 || !node.claim_reading(effort.first_visits)) {
    return;
  }
  const float chance = node.tally().mean.win;
  const float full = effort.nodes_per_visit * static_cast<float>(node.visits());
  lock.unlock();
  const auto budget = [&](float attackers_chance) {
    constexpr float clearly_ahead = 0.8F;
    return attackers_chance > clearly_ahead ? full : full * effort.share_if_unlikely;
  };
  const Bitboard moves = path_.empty() ? question_.allowed_points()
                                       : points_at(question_, node.position(), path_.size());
  read_treasures(node, moves, {budget(chance), budget(1 - chance)});
}

Worker::Choice Worker::choose_edge(Node& node, std::optional<int> chosen) {
  const std::lock_guard lock(node);
  const EdgeView edges = node.view();
  const int edge = chosen ? *chosen : evaluator_.select(node);
  edges.virtual_loss[edge] += 1;
  path_.push_back({&node, edge});

  Edge& details = node.edges()[edge];
  Choice choice{details.child == node_in_progress ? no_node : details.child, details.proof < 0};
  const float descents = static_cast<float>(edges.visits[edge]) + edges.virtual_loss[edge];
  if (details.child == no_node && descents > visits_to_expand_ && !choice.is_lost &&
      may_grow(node, edge)) {
    choice.child = details.child = node_in_progress;
  }
  return choice;
}

/// At the root the question has seen to it.
bool Worker::breaks_superko(const Position& leaf) const {
  if (path_.size() == 1 || leaf.last_move().is_pass()) return false;
  return question_.superko.repeats_game(leaf) ||
         std::any_of(path_.begin(), path_.end(), [&](const Step& step) {
           return question_.superko.repeats(leaf, step.node->position());
         });
}

/// Ends the descent with no result. The bar holds for other ways to a shared node too, which only
/// costs them a rare move. Even a move that loses is better than an illegal one.
void Worker::bar_last_step() {
  for (const auto& [node, edge] : path_) {
    const std::lock_guard lock(*node);
    node->view().virtual_loss[edge] -= 1;
    if (node != path_.back().node) continue;
    node->view().penalty[edge] = 1.5F * EdgeView::barred;
    node->edges()[edge].child = no_node;
  }
}

/// A move that ends the game gets no node.
bool Worker::may_grow(Node& node, int edge) const {
  if (tree_.is_full()) return false;
  const Position& position = node.position();
  if (edge != node.pass_edge()) {
    return !position.winning_points(position.to_move()).contains(node.move(edge).point());
  }
  return position.passes() == 0 && !(&node == &tree_.root() && question_.margin_after_pass);
}

/// If so, the result has been backed up.
bool Worker::ends_game(const Position& leaf) {
  if (const auto winner = leaf.winner()) {
    evaluator_.back_up_treasure(path_, leaf, *winner);
    return true;
  }
  std::optional<double> margin;
  if (path_.size() == 1 && leaf.passes() > 0) margin = question_.margin_after_pass;
  if (!margin && leaf.passes() >= 2 && !question_.utility.rules.removes_dead_stones) {
    margin = question_.utility.margin_as_it_stands(leaf);
  }
  if (margin) evaluator_.back_up(path_, Utility::of_count(leaf.layout().size, *margin));
  return margin.has_value();
}

/// Makes the leaf's node if that is due. Returns the node to go on in, or else `no_node` once the
/// leaf is proven or has gone to the evaluator.
NodeId Worker::pass_through(const Position& leaf, NodeId child) {
  Evaluator::Expansion expansion{child, std::nullopt};
  if (child == node_in_progress) {
    // Under deep bans a node's moves depend on its depth.
    expansion.node = question_.deep_bans.empty() ? tree_.find_transposition(leaf) : no_node;
    if (expansion.node == no_node) {
      expansion = expand(tree_, question_, evaluator_, leaf, static_cast<int>(path_.size()));
    }
    const Step& step = path_.back();
    const std::lock_guard lock(*step.node);
    step.node->edges()[step.edge].child = expansion.node;
  }
  if (expansion.node != no_node && settle_if_proven(tree_[expansion.node])) return no_node;
  if (expansion.node != no_node && !expansion.value) return expansion.node;
  evaluator_.evaluate(path_, leaf, expansion.value);
  return no_node;
}

bool Worker::settle_if_proven(Node& node) {
  std::unique_lock lock(node);
  const Proof proof = node.proof();
  lock.unlock();
  if (proof == 0) return false;
  const Position& parent = path_.back().node->position();
  const Color mover = parent.to_move();
  evaluator_.back_up_treasure(path_, parent, proof > 0 ? opponent(mover) : mover);
  back_up_proof(path_, proof);
  return true;
}

bool Worker::root_is_solved() const {
  Node& root = tree_.root();
  const std::lock_guard lock(root);
  bool is_open = false;
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    if (!question_.allows(root.move(edge))) continue;
    const Proof proof = root.edges()[edge].proof;
    if (proof > 0) return true;
    is_open = is_open || proof == 0;
  }
  return !is_open;
}

}  // namespace fafnir
