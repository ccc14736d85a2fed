#include "search/report.h"

#include <algorithm>
#include <mutex>
#include <tuple>

namespace fafnir {
namespace {

constexpr std::size_t longest_variation = 20;

/// Of the moves that lose a treasure equally soon, those at the treasure look like a fight.
int resistance(const Position& position, Move move) {
  const Bitboard stone = Bitboard::of(move);
  const Bitboard gaps = position.winning_points(opponent(position.to_move()));
  const Bitboard sides = gaps.any() ? gaps : position.layout().treasures.adjacent();
  return stone.meets(sides) ? 2 : static_cast<int>(stone.meets(linked_to(sides)));
}

/// Higher is better. Between equal visits, as when there was no time for any, the priors decide.
auto standing(const Evaluator& evaluator, Node& node, int edge) {
  constexpr int beyond_any_proof = 1000;
  const Proof proof = node.edges()[edge].proof;
  const int certainty = proof == 0 ? 0 : (proof > 0 ? beyond_any_proof : -beyond_any_proof) - proof;
  const EdgeView edges = node.view();
  return std::tuple(!node.edges()[edge].ignores_threat, certainty,
                    proof < 0 ? resistance(node.position(), node.move(edge)) : 0,
                    edges.visits[edge], evaluator.tie_break(node, edge) - edges.penalty[edge]);
}

/// With the node that it leads to.
std::optional<std::pair<Move, NodeId>> expected_move(const Evaluator& evaluator, Node& node) {
  const std::lock_guard lock(node);
  int best = 0;
  for (int edge = 1; edge < node.edge_count(); ++edge) {
    if (standing(evaluator, node, edge) > standing(evaluator, node, best)) best = edge;
  }
  const Edge& details = node.edges()[best];
  if (node.proof() > 0 && details.proof != node.proof()) return {{node.winning_move(), no_node}};
  if (node.view().visits[best] == 0 && details.proof == 0) return std::nullopt;
  return {{node.move(best), details.child}};
}

/// A shared node knows only one of the ways to it, so superko is checked along the line itself.
void extend_variation(const Tree& tree, const Question& question, const Evaluator& evaluator,
                      NodeId id, std::vector<Move>& variation) {
  if (id >= node_in_progress) return;
  std::vector<Position> line{question.position.after(variation.front())};
  while (id < node_in_progress && variation.size() < longest_variation) {
    const auto expected = expected_move(evaluator, tree[id]);
    if (!expected) return;
    const Position next = line.back().after(expected->first);
    const auto is_repeated = [&](const Position& earlier) {
      return question.superko.repeats(next, earlier);
    };
    if (!expected->first.is_pass() && (question.superko.repeats_game(next) ||
                                       std::any_of(line.begin(), line.end(), is_repeated))) {
      return;
    }
    line.push_back(next);
    variation.push_back(expected->first);
    id = expected->second;
  }
}

/// A move that has lately gained may be better than the most visited, if it has visits enough.
void promote_surest(std::vector<int>& order, const Evaluator& evaluator, Node& root) {
  constexpr int fewer_visits_by = 6;
  if (order.empty() || root.edges()[order.front()].proof != 0) return;
  const EdgeView edges = root.view();
  const auto bound = [&](int edge) -> std::optional<float> {
    const bool has_enough = edges.visits[edge] > 1 && root.edges()[edge].proof == 0 &&
                            edges.visits[edge] >= edges.visits[order.front()] / fewer_visits_by;
    const auto least = has_enough ? evaluator.lower_bound(root, edge) : std::nullopt;
    return least ? std::optional(*least - edges.penalty[edge]) : std::nullopt;
  };
  const auto surest = std::max_element(order.begin(), order.end(),
                                       [&](int a, int b) { return bound(a) < bound(b); });
  std::rotate(order.begin(), surest, surest + 1);
}

Candidate describe(const Evaluator& evaluator, Node& root, int edge) {
  const Edge& details = root.edges()[edge];
  Candidate candidate;
  candidate.move = root.move(edge);
  candidate.visits = root.view().visits[edge];
  candidate.proof = details.proof;
  candidate.outcome = root.outcome(edge);
  candidate.win_rate = candidate.outcome.win;
  candidate.utility = candidate.outcome.utility;
  candidate.score_lead = candidate.outcome.lead(root.position().layout().size);
  candidate.prior = evaluator.prior(root, edge);
  candidate.variation = {candidate.move};
  return candidate;
}

/// A pass with a known result has no visits to speak for it, so it goes first on its merits.
void promote_known_pass(std::vector<Candidate>& candidates, const Question& question) {
  const auto worth = [&](const Candidate& candidate) {
    return candidate.utility - question.penalty[candidate.move.point()];
  };
  const auto pass = std::find_if(candidates.begin(), candidates.end(),
                                 [](const Candidate& next) { return next.move.is_pass(); });
  if (pass == candidates.end() || pass->proof != 0 || candidates.front().proof != 0) return;
  if (worth(*pass) >= worth(candidates.front())) std::rotate(candidates.begin(), pass, pass + 1);
}

}  // namespace

std::vector<Candidate> rank_candidates(const Tree& tree, const Question& question,
                                       const Evaluator& evaluator) {
  Node& root = tree.root();
  std::vector<Candidate> candidates;
  std::vector<NodeId> children;
  {
    const std::lock_guard lock(root);
    std::vector<int> order;
    for (int edge = 0; edge < root.edge_count(); ++edge) {
      if (question.allows(root.move(edge))) order.push_back(edge);
    }
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) {
      return standing(evaluator, root, a) > standing(evaluator, root, b);
    });
    promote_surest(order, evaluator, root);
    for (const int edge : order) {
      candidates.push_back(describe(evaluator, root, edge));
      children.push_back(root.edges()[edge].child);
    }
  }
  float priors = 0;
  for (const Candidate& candidate : candidates) priors += candidate.prior;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    candidates[i].prior /= priors;
    extend_variation(tree, question, evaluator, children[i], candidates[i].variation);
  }
  if (question.margin_after_pass) promote_known_pass(candidates, question);
  return candidates;
}

}  // namespace fafnir
