#include "search/network/network_evaluator.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <mutex>
#include <numeric>

#include "search/network/race_priors.h"
#include "search/tactics/treasure_solver.h"
#include "search/tuning.h"

namespace fafnir {
namespace {

constexpr float cpuct = 0.55F;
/// How much worse than their node the untried moves are taken to be, once the policy is used up.
constexpr float fpu_reduction = 0.12F;
/// Of its pattern's mean error, what is added to the network's utility.
constexpr float share_of_bias = 0.4F;
/// With the pass, one or two full vectors of edges.
constexpr int few_points = EdgeView::edge_alignment - 1;
constexpr int many_points = 2 * EdgeView::edge_alignment - 1;
/// A move this far below the best has less than a thousandth of its share.
constexpr float negligible_logits = 8;
/// One this far below waits hundreds of visits for its first, so it is not worth a second vector.
constexpr float unlikely_logits = 4.5F;

/// Those of `points` that a search could come round to. Leaving the rest out of a node makes it
/// several times smaller.
Bitboard likely_points(const Bitboard& points, const NetworkOutput& output) {
  if (points.none()) return points;
  std::array<float, most_points> logits{};
  float* end = logits.data();
  for (const Point point : points) *end++ = output.logit[point];
  const float best = *std::max_element(logits.data(), end);
  float cut = best - negligible_logits;
  end = std::remove_if(logits.data(), end, [&](float logit) { return logit < cut; });
  const auto is_likely = [&](float logit) { return logit > best - unlikely_logits; };
  const int room =
      std::count_if(logits.data(), end, is_likely) > few_points ? many_points : few_points;
  if (end - logits.data() > room) {
    float* last = &logits[room - 1];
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

bool reads_races(const Question& question) {
  return question.reads_deeply && question.layout->dragons && question.layout->treasures.any();
}

}  // namespace

NetworkEvaluator::NetworkEvaluator(const Question& question, const Kernels& kernels, Random& random,
                                   const Network& network, ValueBias& bias, EvalCache* cache)
    : question_(question),
      kernels_(kernels),
      random_(random),
      inference_(network, kernels.network),
      bias_(bias),
      cache_(cache) {}

int NetworkEvaluator::select(Node& node) const {
  const Valuation& valuation = node.valuation();
  return kernels_.select_by_puct(
      node.view(), priors_of(node),
      {cpuct * std::sqrt(static_cast<float>(node.visits() + 1)),
       valuation.utility - fpu_reduction * std::sqrt(valuation.explored_prior)});
}

/// An evaluation takes as long as the solver needs for a position or two for each point of the
/// board. The network expects nineteen in twenty of the captures that can be proven.
Evaluator::ReadingEffort NetworkEvaluator::reading_effort() const {
  return {8, 0.1F * static_cast<float>(question_.layout->size.area()), 0.1F};
}

std::optional<float> NetworkEvaluator::lower_bound(Node& root, int edge) const {
  constexpr float standard_errors = 1.5F;
  // A few visits may agree by chance.
  constexpr float prior_variance = 0.05F;
  const auto visits = static_cast<float>(root.view().visits[edge]);
  const float variance = root.tally(edge).variance + prior_variance / visits;
  return root.view().utility[edge] - standard_errors * std::sqrt(variance / visits);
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
  Outcome outcome = last_output_->outcome(position.layout().size).for_player(last_mover_);
  if (reads_races(question_)) last_lead_ = race_lead(position);
  if (last_lead_) outcome.move_towards(Utility::of_treasure(last_lead_->leader), share_of_race);
  return outcome;
}

Evaluator::Expansion NetworkEvaluator::expand(Tree& tree, const Position& position,
                                              const Bitboard& points, bool is_root) {
  Outcome value = run_network(position);
  const bool needs_all = is_root || last_lead_ || is_treasure_at_stake(position, points);
  const Bitboard kept = needs_all ? points : likely_points(points, *last_output_);
  const NodeId id = tree.add(position, kept, {1, is_root});
  if (id == no_node) return {id, value};
  Node& node = tree[id];
  set_priors(node);
  node.set_first_value(value.for_player(position.to_move()));
  if (kept != points) node.mark_narrow();
  node.valuation().bias = ValueBias::share_for(position);
  const float utility = revalue(node).utility;
  value.utility = position.to_move() == black ? utility : 1 - utility;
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
  if (reads_races(question_)) weigh_race_moves(node, priors, last_lead_);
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
  back_up(path, value ? *value : run_network(leaf));
}

void NetworkEvaluator::back_up(const Path& path, const Outcome& outcome) const {
  Summary child;
  for (auto step = path.rbegin(); step != path.rend(); ++step) {
    Node& node = *step->node;
    const std::lock_guard lock(node);
    node.record(step->edge, outcome.for_player(node.position().to_move()));
    const EdgeView edges = node.view();
    if (edges.visits[step->edge] == 1) node.valuation().explored_prior += prior(node, step->edge);
    // An edge takes its child's value, unless the child has been dropped and is still growing
    // again.
    if (2 * child.evaluations >= edges.visits[step->edge]) {
      edges.utility[step->edge] = 1 - child.utility;
    }
    child = revalue(node);
  }
}

/// A move that is proven lost will not be played, so its visits do not count.
NetworkEvaluator::Summary NetworkEvaluator::revalue(Node& node) const {
  const EdgeView edges = node.view();
  float visits = 0;
  float sum = 0;
  for (int edge = 0; edge < node.edge_count(); ++edge) {
    if (edges.penalty[edge] >= EdgeView::barred) continue;
    visits += static_cast<float>(edges.visits[edge]);
    sum += static_cast<float>(edges.visits[edge]) * edges.utility[edge];
  }
  Valuation& valuation = node.valuation();
  if (visits > 0) bias_.update(valuation.bias, sum / visits - valuation.first, node.visits());
  const bool has_only_lost = visits == 0 && node.visits() > 0;
  valuation.utility =
      has_only_lost
          ? node.tally().mean.utility
          : (valuation.first + share_of_bias * bias_.of(valuation.bias) + sum) / (1 + visits);
  return {node.visits() + 1, valuation.utility};
}

void NetworkEvaluator::back_up_treasure(const Path& path, const Position& /*position*/,
                                        Color winner) {
  back_up(path, Utility::of_treasure(winner));
}

void NetworkEvaluator::add_ownership(OwnerMap& owner_map) const {
  if (last_output_ == nullptr) return;
  owner_map.add(*question_.layout, last_mover_, *last_output_);
}

}  // namespace fafnir
