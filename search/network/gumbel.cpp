#include "search/network/gumbel.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/network/network_evaluator.h"
#include "search/tree/root.h"
#include "search/tree/worker.h"

namespace fafnir {
namespace {

/// The logits that a certain win is worth more than a certain loss, before any visits add to it.
constexpr float logits_per_win = 40;
/// What a lead of as many points as the board is wide adds to a win, at first.
constexpr float worth_of_a_side = 0.2F;
constexpr float beyond_any_logit = 1e4F;
constexpr std::size_t cached_outputs = 2048;

struct RootAction {
  int edge;
  float logit;
  float gumbel = 0;
};

float gumbel_noise(Random& random) {
  constexpr int steps = 1 << 23;
  return -std::log(-std::log((static_cast<float>(random.below(steps)) + 0.5F) / steps));
}

/// The values of the root's moves, completed with an estimate for those that have no visit.
class CompletedQ {
 public:
  CompletedQ(Node& root, const NetworkOutput& output)
      : root_(root),
        first_(output.outcome(root.position().layout().size)),
        first_margin_(output.margin) {}

  /// Call it after visits, and before `improved_logit`.
  void update() {
    const EdgeView edges = root_.view();
    const float* priors = NetworkEvaluator::priors_of(root_);
    float weights = 1e-20F;
    float sum = 0;
    int most_visits = 0;
    for (int edge = 0; edge < root_.edge_count(); ++edge) {
      if (edges.visits[edge] == 0) continue;
      weights += priors[edge];
      sum += priors[edge] * value(edge);
      most_visits = std::max(most_visits, edges.visits[edge]);
    }
    const auto visits = static_cast<float>(root_.visits());
    unvisited_value_ = (first_.win + visits * sum / weights) / (1 + visits);
    trust_ = logits_per_win + static_cast<float>(most_visits);
  }

  float improved_logit(const RootAction& action) const {
    if (const Proof proof = root_.edges()[action.edge].proof; proof != 0) {
      return (proof > 0 ? beyond_any_logit : -beyond_any_logit) - 10 * static_cast<float>(proof);
    }
    const bool is_visited = root_.view().visits[action.edge] > 0;
    return action.logit + trust_ * (is_visited ? value(action.edge) : unvisited_value_);
  }

  void rank(std::span<RootAction> actions) const {
    std::stable_sort(actions.begin(), actions.end(), [&](const RootAction& a, const RootAction& b) {
      return improved_logit(a) + a.gumbel > improved_logit(b) + b.gumbel;
    });
  }

  std::vector<std::pair<Move, float>> policy(const std::vector<RootAction>& actions) const {
    float highest = -2 * beyond_any_logit;
    for (const RootAction& action : actions) highest = std::max(highest, improved_logit(action));
    std::vector<std::pair<Move, float>> shares;
    float sum = 0;
    for (const RootAction& action : actions) {
      sum +=
          shares.emplace_back(root_.move(action.edge), std::exp(improved_logit(action) - highest))
              .second;
    }
    for (auto& [move, share] : shares) share /= sum;
    return shares;
  }

  Outcome outcome(int edge) const {
    const bool is_known = root_.view().visits[edge] > 0 || root_.edges()[edge].proof != 0;
    return is_known ? root_.outcome(edge) : first_;
  }

 private:
  /// Points count from the score that the root expected, so they matter in a lopsided game too.
  float value(int edge) const {
    const Outcome mean = root_.outcome(edge);
    const float side = std::sqrt(static_cast<float>(root_.position().layout().size.area()));
    const float gain = (mean.margin - mean.count_chance() * first_margin_) / side;
    return mean.win + worth_of_a_side * gain / std::sqrt(1 + gain * gain);
  }

  Node& root_;
  Outcome first_;
  float first_margin_;
  float unvisited_value_ = 0;
  float trust_ = 0;
};

std::vector<RootAction> actions_of(const Node& root, const Question& question,
                                   const NetworkOutput& output) {
  std::vector<RootAction> actions;
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    const Move move = root.move(edge);
    if (question.allows(move)) actions.push_back({edge, output.logit[move.point()]});
  }
  return actions;
}

/// Each round shares out equal evaluations, and the worse half drops out. The winner ends in front.
void sequential_halving(std::span<RootAction> actions, int evaluations, CompletedQ& completed_q,
                        Worker& worker) {
  constexpr int most_actions = 16;
  const unsigned wanted = std::clamp(evaluations / 4, 2, most_actions);
  std::span<RootAction> field =
      actions.first(std::min<std::size_t>(std::bit_floor(wanted), actions.size()));
  do {
    const int rounds_left = std::max<int>(1, std::bit_width(field.size() - 1));
    const int each = std::max<int>(1, evaluations / rounds_left / field.size());
    for (const RootAction& action : field) {
      for (int i = 0; i < each; ++i, --evaluations) worker.visit(action.edge);
    }
    completed_q.update();
    completed_q.rank(field);
    field = field.first((field.size() + 1) / 2);
  } while (field.size() > 1);
}

}  // namespace

GumbelSearch::GumbelSearch(const Kernels& kernels, const Network& network)
    : kernels_(kernels), network_(network), tree_(std::size_t{8} << 20), cache_(cached_outputs) {}

TrainingTarget GumbelSearch::run(const Question& question, Random& random, Noise noise) {
  tree_.clear();
  cache_.prepare_for(question);
  NetworkEvaluator at_root(question, kernels_, random, network_, tree_.value_bias());
  prepare_root(tree_, question, at_root);
  const NetworkOutput& output = at_root.last_output();
  Node& root = tree_.root();
  CompletedQ completed_q(root, output);
  std::vector<RootAction> actions = actions_of(root, question, output);
  if (noise == Noise::gumbel) {
    for (RootAction& action : actions) action.gumbel = gumbel_noise(random);
  }
  completed_q.update();
  completed_q.rank(actions);
  Random below_root(random.next());
  NetworkEvaluator evaluator(question, kernels_, below_root, network_, tree_.value_bias(), &cache_);
  Worker worker(tree_, question, evaluator);
  const auto leaders_proof = [&] { return root.edges()[actions.front().edge].proof; };
  while (question.playouts > 1 && leaders_proof() == 0) {
    sequential_halving(actions, std::min<std::int64_t>(question.playouts, most_evaluations),
                       completed_q, worker);
    if (leaders_proof() >= 0) break;
    // The whole field has turned out to lose a treasure, so others get their turn.
    completed_q.rank(actions);
  }
  // The solver may have proven a win that was not in the field.
  if (root.proof() > 0) completed_q.rank(actions);
  const int chosen = actions.front().edge;
  return {root.move(chosen), completed_q.policy(actions), completed_q.outcome(chosen),
          output.ownership};
}

}  // namespace fafnir
