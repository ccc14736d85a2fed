#include "search/network/network_evaluator.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <mutex>
#include <numeric>

#include "search/tactics/treasure_solver.h"
#include "search/tuning.h"

namespace fafnir {
namespace {

constexpr float cpuct = 0.6F;
/// How much worse than their node the untried moves are taken to be, once the policy is used up.
constexpr float fpu_reduction = 0.1F;
/// Of a leaf's utility, where playouts give a second opinion.
constexpr float share_of_playouts = 0.4F;
/// With the pass, two full vectors of edges.
constexpr int most_likely_points = 2 * EdgeView::edge_alignment - 1;
/// A move this far below the best has less than a thousandth of its share.
constexpr float negligible_logits = 8;

/// Those of `points` that a search could come round to. Leaving the rest out of a node makes it
/// several times smaller.
Bitboard likely_points(const Bitboard& points, const NetworkOutput& output) {
  if (points.none()) return points;
  std::array<float, most_points> logits{};
  float* end = logits.data();
  for (const Point point : points) *end++ = output.logit[point];
  float cut = *std::max_element(logits.data(), end) - negligible_logits;
  end = std::remove_if(logits.data(), end, [&](float logit) { return logit < cut; });
  if (end - logits.data() > most_likely_points) {
    float* last = &logits[most_likely_points - 1];
    std::nth_element(logits.data(), last, end, std::greater());
    cut = *last;
  }
  Bitboard likely;
  for (const Point point : points) {
    if (output.logit[point] >= cut) likely.add(point);
  }
  return likely;
}

/// The network may overlook a treasure, but the proofs must not.
bool is_treasure_at_stake(const Position& position, const Bitboard& points) {
  if (position.layout().treasures.none()) return false;
  const Position neglected = position.with_turn(opponent(position.to_move()));
  return find_forced_capture(neglected, neglected.playable(), 3) ||
         find_forced_capture(position, points, 3);
}

}  // namespace

NetworkEvaluator::NetworkEvaluator(const Question& question, const Kernels& kernels, Random& random,
                                   const Network& network, int playouts_per_evaluation,
                                   EvalCache* cache)
    : question_(question),
      kernels_(kernels),
      random_(random),
      inference_(network, kernels.network),
      playouts_per_evaluation_(playouts_per_evaluation),
      cache_(cache) {}

int NetworkEvaluator::select(Node& node) const {
  return kernels_.select_by_puct(
      node.view(), priors_of(node),
      {cpuct * std::sqrt(static_cast<float>(node.visits() + 1)),
       node.mean_utility() - fpu_reduction * std::sqrt(node.explored_prior())});
}

/// Each position is shown in a random symmetry, so that the network's quirks average out.
Outcome NetworkEvaluator::run_network(const Position& position) {
  last_mover_ = position.to_move();
  last_output_ = cache_ != nullptr ? cache_->recall(position) : nullptr;
  if (last_output_ == nullptr) {
    last_output_ = &inference_.evaluate(Features(position, question_.utility),
                                        random_.below(Inference::symmetries));
    if (cache_ != nullptr) cache_->remember(position, *last_output_);
  }
  return last_output_->outcome(position.layout().size).for_player(last_mover_);
}

Evaluator::Expansion NetworkEvaluator::expand(Tree& tree, const Position& position,
                                              const Bitboard& points, bool is_root) {
  const Outcome value = run_network(position);
  const bool needs_all = is_root || is_treasure_at_stake(position, points);
  const Bitboard kept = needs_all ? points : likely_points(points, *last_output_);
  const NodeId id = tree.add(position, kept, 1);
  if (id == no_node) return {id, value};
  Node& node = tree[id];
  set_priors(node);
  node.set_first_value(last_output_->outcome(position.layout().size).utility);
  if (kept != points) node.mark_narrow();
  return {id, value};
}

void NetworkEvaluator::set_priors(Node& node) const {
  const std::span priors(priors_of(node), node.edge_count());
  for (int edge = 0; edge < node.edge_count(); ++edge) {
    priors[edge] = last_output_->logit[node.move(edge).point()];
  }
  const float highest = *std::max_element(priors.begin(), priors.end());
  const float temperature = tuning_for(node.position().layout()).policy_temperature;
  for (float& share : priors) share = (share - highest) / temperature;
  kernels_.network.exponentiate(priors.data(), node.edge_count());
  const float sum = std::accumulate(priors.begin(), priors.end(), 0.0F);
  for (float& share : priors) share /= sum;
  // The kernel may have written into the padding.
  std::fill(priors.data() + priors.size(), priors.data() + node.view().padded_count, 0.0F);
}

/// A reused root is evaluated too, for its ownership.
void NetworkEvaluator::adopt_root(Node& root) {
  if (last_output_ == nullptr) run_network(root.position());
}

void NetworkEvaluator::evaluate(Path& path, const Position& leaf, std::optional<Outcome> value) {
  const Outcome outcome = value ? *value : run_network(leaf);
  back_up(path, outcome);
  if (playouts_per_evaluation_ == 0) return;
  first_opinions_.push_back(outcome.utility);
  second_opinions_.add(path, leaf, playouts_per_evaluation_, random_);
}

void NetworkEvaluator::back_up(const Path& path, const Outcome& outcome) const {
  for (auto step = path.rbegin(); step != path.rend(); ++step) {
    Node& node = *step->node;
    const std::lock_guard lock(node);
    node.record(step->edge, outcome.for_player(node.position().to_move()));
    if (node.view().visits[step->edge] == 1) node.explored_prior() += prior(node, step->edge);
  }
}

void NetworkEvaluator::back_up_treasure(const Path& path, const Position& /*position*/,
                                        Color winner) {
  back_up(path, Utility::of_treasure(winner));
}

/// Few enough for a prompt stop on a slow processor, until playouts need more to fill the lanes.
int NetworkEvaluator::batch_size(std::int64_t /*reused_visits*/, std::int64_t new_visits) const {
  constexpr std::int64_t smallest = 2;
  constexpr std::int64_t largest = 24;
  if (playouts_per_evaluation_ == 0) return smallest;
  return static_cast<int>(std::clamp(new_visits / 4, smallest, largest));
}

/// Only the utility, which steers the search, is amended. What is reported stays the network's.
void NetworkEvaluator::finish_batch() {
  if (first_opinions_.empty()) return;
  kernels_.run_playouts(second_opinions_.playouts(), PlayoutPolicy::tactical);
  const float weight = share_of_playouts / static_cast<float>(playouts_per_evaluation_);
  for (std::size_t leaf = 0; leaf < first_opinions_.size(); ++leaf) {
    float change = 0;
    for (const Playout& playout : second_opinions_.playouts().subspan(
             leaf * playouts_per_evaluation_, playouts_per_evaluation_)) {
      change += weight * (question_.utility.of_playout(playout).utility - first_opinions_[leaf]);
    }
    for (const Step& step : second_opinions_.path(leaf)) {
      const std::lock_guard lock(*step.node);
      step.node->amend(step.edge, step.node->position().to_move() == black ? change : -change);
    }
  }
  first_opinions_.clear();
  second_opinions_.clear();
}

void NetworkEvaluator::add_ownership(OwnerMap& owner_map) const {
  if (last_output_ == nullptr) return;
  owner_map.add(*question_.layout, last_mover_, *last_output_);
}

}  // namespace fafnir
