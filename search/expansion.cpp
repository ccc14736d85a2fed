#include "search/expansion.h"

#include <algorithm>

#include "search/network/policy.h"
#include "search/priors.h"
#include "search/treasure_solver.h"
#include "search/tuning.h"

namespace fafnir {
namespace {

void set_prior(const EdgeView& edges, int edge, float merit, const Tuning& tuning) {
  const float share = tuning.plain_share + tuning.share_per_merit * merit;
  edges.rave_games[edge] = tuning.prior_games;
  edges.rave_wins[edge] = tuning.prior_games * std::clamp(share, 0.0F, 1.0F);
  edges.promise[edge] = tuning.promise_per_merit * merit;
}

/// A pass gets no RAVE games. To be tried beside moves that win, it must start as a win.
void set_pass_prior(Node& node, bool endgame) {
  const EdgeView edges = node.view();
  const int pass = node.pass_edge();
  edges.rave_games[pass] = endgame ? 4 : 20;
  edges.rave_wins[pass] = endgame ? 4 : 0;
}

/// A pass with a known result needs no playouts, and would keep them from moves that only look
/// worse at first. The search turns to it only if all else is proven lost.
void settle_pass(Node& root, double black_margin) {
  constexpr float below_any_open_move = 10;
  const Outcome outcome = Goal::of_count(root.position().layout().size, black_margin);
  const EdgeView edges = root.view();
  const int pass = root.pass_edge();
  edges.visits[pass] = 0;
  edges.pending[pass] = 1;
  root.record(pass, outcome.for_player(root.position().to_move()));
  edges.reluctance[pass] += below_any_open_move;
}

void prove_forced_capture(Node& node, const Bitboard& moves, int most_plies) {
  for (int plies = 1; plies <= most_plies; plies += 2) {
    if (const auto point = find_forced_capture(node.position(), moves, plies)) {
      node.prove(node.edge_of(*point), plies);
      return;
    }
  }
}

/// Under the threat of a capture, every move that does not answer it loses.
void prove_neglect(Node& node) {
  const Position& position = node.position();
  if (position.winning_points(opponent(position.to_move())).none()) return;
  const Bitboard defences = treasure_defences(position);
  for (int edge = 0; edge < node.pass_edge(); ++edge) {
    if (!defences.contains(node.move(edge).point())) node.prove(edge, -2);
  }
  const bool pass_ends_game = position.passes() > 0;
  if (!pass_ends_game) node.prove(node.pass_edge(), -2);
}

NodeId add_with_priors(const Expander& expander, const Position& position, const Bitboard& points) {
  const NodeId id = expander.tree.add(position, points);
  if (id == no_node || !expander.evaluator.uses_priors) return id;
  Node& node = expander.tree[id];
  const PointMap<float> merit = merits(position, points, expander.kernels);
  const EdgeView edges = node.view();
  for (int edge = 0; edge < node.pass_edge(); ++edge) {
    set_prior(edges, edge, merit[node.move(edge).point()], tuning_for(position.layout()));
  }
  set_pass_prior(node, expander.question.endgame);
  return id;
}

/// The network may overlook a treasure, but the proofs must not.
Bitboard points_to_search(const Position& position, const Bitboard& points,
                          const Opinion& opinion) {
  if (position.layout().treasures.none()) return likely_points(points, opinion);
  const Position neglected = position.with_turn(opponent(position.to_move()));
  if (find_forced_capture(neglected, neglected.playable(), 3) ||
      find_forced_capture(position, points, 3)) {
    return points;
  }
  return likely_points(points, opinion);
}

NodeId add_with_policy(const Expander& expander, const Position& position, const Bitboard& points,
                       const Opinion& opinion, bool is_root) {
  const Bitboard kept = is_root ? points : points_to_search(position, points, opinion);
  const NodeId id = expander.tree.add(position, kept);
  if (id == no_node) return id;
  Node& node = expander.tree[id];
  set_policy(node, opinion, expander.kernels.network);
  node.follow_policy(opinion.outcome(position.layout().size).utility, kept != points);
  return id;
}

/// A root that an earlier search left narrow is replaced with one that has every move.
void widen_root(const Expander& expander, const Opinion* opinion) {
  Tree& tree = expander.tree;
  if (tree.is_full()) return tree.clear();
  const NodeId wide = expander.expand(expander.question.position, 0, opinion);
  tree[wide].inherit(tree.root());
  tree.set_root(wide);
}

/// Visits that an earlier search gave without reluctance could keep such a move in front.
bool is_led_by_unwelcome_move(Node& root, const Question& question) {
  const EdgeView edges = root.view();
  float least = EdgeView::barred;
  float leaders = 0;
  int most_visits = 0;
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    if (!question.allows(root.move(edge))) continue;
    const float reluctance = question.reluctance[root.move(edge).point()];
    least = std::min(least, reluctance);
    if (edges.visits[edge] > most_visits) leaders = reluctance;
    most_visits = std::max(most_visits, edges.visits[edge]);
  }
  return leaders > least;
}

}  // namespace

NodeId Expander::expand(const Position& position, int depth, const Opinion* opinion) const {
  Bitboard points = position.playable();
  for (const Ban& ban : question.deep_bans) {
    if (ban.color == position.to_move() && depth < ban.plies) points -= ban.points;
  }
  const NodeId id = opinion != nullptr
                        ? add_with_policy(*this, position, points, *opinion, depth == 0)
                        : add_with_priors(*this, position, points);
  if (id != no_node && position.layout().treasures.any() && !tree[id].is_narrow()) {
    prove_neglect(tree[id]);
    prove_forced_capture(tree[id], points, 3);
  }
  return id;
}

void Expander::prepare_root(const Opinion* opinion) const {
  if (!tree.is_empty() && is_led_by_unwelcome_move(tree.root(), question)) tree.clear();
  if (!tree.is_empty() && tree.root().is_narrow()) widen_root(*this, opinion);
  if (tree.is_empty()) expand(question.position, 0, opinion);
  Node& root = tree.root();
  const EdgeView edges = root.view();
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    const bool loses = root.edges()[edge].proof < 0;
    edges.reluctance[edge] =
        loses ? EdgeView::barred : question.reluctance[root.move(edge).point()];
  }
  if (evaluator.uses_priors) set_pass_prior(root, question.endgame);
  if (question.margin_after_pass) settle_pass(root, *question.margin_after_pass);
  prove_forced_capture(root, question.allowed_points(), 5);
}

}  // namespace fafnir
