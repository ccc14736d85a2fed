#include "search/playout/playout_evaluator.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "search/playout/priors.h"

namespace fafnir {
namespace {

constexpr std::size_t samples_per_batch = 4;
constexpr float ucb1_constant = 0.7F;

/// Old games make way for new ones, as they do in the edges' means.
void halve_rave(const RaveView& rave, int edges) {
  for (int edge = 0; edge < edges; ++edge) {
    rave.games[edge] /= 2;
    rave.wins[edge] /= 2;
  }
}

}  // namespace

PlayoutEvaluator::PlayoutEvaluator(const Question& question, const Kernels& kernels, Random& random,
                                   PlayoutPolicy policy)
    : question_(question),
      kernels_(kernels),
      random_(random),
      policy_(policy),
      tuning_(is_baseline() ? general_tuning : tuning_for(*question.layout)) {}

int PlayoutEvaluator::select(Node& node) const {
  RaveSelectionParams params{tuning_.rave_ceiling, 0, 1};
  if (is_baseline()) {
    params = {0, ucb1_constant * std::sqrt(std::log(static_cast<float>(node.visits() + 2))), 0};
  }
  return kernels_.select_by_rave(node.view(), rave_of(node), params);
}

Evaluator::Expansion PlayoutEvaluator::expand(Tree& tree, const Position& position,
                                              const Bitboard& points, bool is_root) {
  const NodeId id = tree.add(position, points, {RaveView::arrays, is_root});
  if (id == no_node || is_baseline()) return {id, std::nullopt};
  Node& node = tree[id];
  const PointMap<float> weights = prior_weights(position, points, kernels_);
  const RaveView rave = rave_of(node);
  for (int edge = 0; edge < node.pass_edge(); ++edge) {
    const float weight = weights[node.move(edge).point()];
    const float share = tuning_.plain_share + tuning_.share_per_weight * weight;
    rave.games[edge] = tuning_.prior_games;
    rave.wins[edge] = tuning_.prior_games * std::clamp(share, 0.0F, 1.0F);
    rave.bias[edge] = tuning_.bias_per_weight * weight;
  }
  set_pass_prior(node);
  return {id, std::nullopt};
}

/// A pass gets no RAVE games. To be tried beside moves that win, it must start as a win.
void PlayoutEvaluator::set_pass_prior(Node& node) const {
  if (is_baseline()) return;
  rave_of(node).games[node.pass_edge()] = question_.endgame ? 4 : 20;
  rave_of(node).wins[node.pass_edge()] = question_.endgame ? 4 : 0;
}

void PlayoutEvaluator::evaluate(Path& path, const Position& leaf,
                                std::optional<Outcome> /*value*/) {
  batch_.add(path, leaf, random_);
}

/// Small batches while the tree is young, when every result changes its course.
int PlayoutEvaluator::batch_size(std::int64_t reused_visits, std::int64_t new_visits) const {
  constexpr std::int64_t smallest = 16;
  const std::int64_t share = (reused_visits + new_visits) / 32 / smallest * smallest;
  return static_cast<int>(std::clamp<std::int64_t>(share, smallest, playout_batch));
}

void PlayoutEvaluator::finish_batch() {
  const std::span<Playout> playouts = batch_.playouts();
  const std::span<Playout> samples = playouts.first(std::min(samples_per_batch, playouts.size()));
  for (Playout& sample : samples) sample.wants_final_board = true;
  if (!playouts.empty()) kernels_.run_playouts(playouts, policy_);
  for (std::size_t leaf = 0; leaf < playouts.size(); ++leaf) {
    Playout& playout = playouts[leaf];
    if (playout.winner) blame_unplayed(*playout.start, *playout.winner, playout.played_first);
    back_up_with_rave(batch_.path(leaf), question_.utility.of_playout(playout),
                      playout.played_first);
  }
  samples_.assign(samples.begin(), samples.end());
  batch_.clear();
}

void PlayoutEvaluator::add_ownership(OwnerMap& owner_map) const {
  for (const Playout& sample : samples_) owner_map.add(*question_.layout, sample);
}

/// A game that ends early by a treasure has few stones. If RAVE counted only those, any idle move
/// would look good, as it is played only in the games that its player survives. So the loser
/// answers for the unplayed points half of the time, as often as a whole game would give it them.
void PlayoutEvaluator::blame_unplayed(const Position& start, Color winner,
                                      ByColor<Bitboard>& played_first) {
  if (random_.below(2) == 0) played_first[opponent(winner)] |= start.empty() - played_first[winner];
}

void PlayoutEvaluator::back_up_treasure(const Path& path, const Position& position, Color winner) {
  ByColor<Bitboard> played_first;
  blame_unplayed(position, winner, played_first);
  back_up_with_rave(path, Utility::of_treasure(winner), played_first);
}

void PlayoutEvaluator::back_up(const Path& path, const Outcome& outcome) const {
  back_up_with_rave(path, outcome, {});
}

void PlayoutEvaluator::back_up_with_rave(const Path& path, const Outcome& outcome,
                                         ByColor<Bitboard> played_first) const {
  for (auto step = path.rbegin(); step != path.rend(); ++step) {
    Node& node = *step->node;
    const Color mover = node.position().to_move();
    const Outcome own = outcome.for_player(mover);
    if (const Move move = node.move(step->edge); !move.is_pass()) {
      played_first[mover].add(move.point());
      played_first[opponent(mover)].remove(move.point());
    }
    const std::lock_guard lock(node);
    node.record(step->edge, own);
    if (is_baseline()) continue;
    if (node.visits() % Node::memory_span == 0) halve_rave(rave_of(node), node.edge_count());
    kernels_.record_rave(node.view(), rave_of(node), played_first[mover], own.utility);
  }
}

float PlayoutEvaluator::prior(Node& node, int edge) const {
  constexpr float sharpness = 16;
  return std::exp(sharpness * rave_of(node).bias[edge]);
}

}  // namespace fafnir
