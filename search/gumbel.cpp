#include "search/gumbel.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "search/worker.h"

namespace fafnir {
namespace {

/// The logits that a certain win is worth more than a certain loss, before any visits add to it.
constexpr float logits_per_win = 40;
/// What a lead of as many points as the board is wide adds to a win, at first.
constexpr float worth_of_a_side = 0.2F;
constexpr float beyond_any_logit = 1e4F;
constexpr std::size_t cached_opinions = 2048;

struct Entrant {
  int edge;
  float logit;
  float luck;
};

float gumbel_noise(Random& random) {
  constexpr int steps = 1 << 23;
  return -std::log(-std::log((static_cast<float>(random.below(steps)) + 0.5F) / steps));
}

/// Weighs the root's moves by the policy and by what the visits have found.
class Jury {
 public:
  Jury(Node& root, const Opinion& opinion)
      : root_(root), first_win_(opinion.win), first_margin_(opinion.margin) {}

  /// Call it after visits, and before `merit`.
  void update() {
    const EdgeView edges = root_.view();
    float weights = 1e-20F;
    float sum = 0;
    int most_visits = 0;
    for (int edge = 0; edge < root_.edge_count(); ++edge) {
      if (edges.visits[edge] == 0) continue;
      weights += edges.promise[edge];
      sum += edges.promise[edge] * value(edge);
      most_visits = std::max(most_visits, edges.visits[edge]);
    }
    const auto visits = static_cast<float>(root_.visits());
    unvisited_value_ = (first_win_ + visits * sum / weights) / (1 + visits);
    trust_ = logits_per_win + static_cast<float>(most_visits);
  }

  float merit(const Entrant& entrant) const {
    if (const Proof proof = root_.edges()[entrant.edge].proof; proof != 0) {
      return (proof > 0 ? beyond_any_logit : -beyond_any_logit) - 10 * static_cast<float>(proof);
    }
    const bool is_visited = root_.view().visits[entrant.edge] > 0;
    return entrant.logit + trust_ * (is_visited ? value(entrant.edge) : unvisited_value_);
  }

  void rank(std::span<Entrant> entrants) const {
    std::stable_sort(entrants.begin(), entrants.end(), [&](const Entrant& a, const Entrant& b) {
      return merit(a) + a.luck > merit(b) + b.luck;
    });
  }

  std::vector<std::pair<Move, float>> policy(const std::vector<Entrant>& entrants) const {
    float highest = -2 * beyond_any_logit;
    for (const Entrant& entrant : entrants) highest = std::max(highest, merit(entrant));
    std::vector<std::pair<Move, float>> shares;
    float sum = 0;
    for (const Entrant& entrant : entrants) {
      sum +=
          shares.emplace_back(root_.move(entrant.edge), std::exp(merit(entrant) - highest)).second;
    }
    for (auto& [move, share] : shares) share /= sum;
    return shares;
  }

  Outcome outcome(int edge) const {
    const Edge& details = root_.edges()[edge];
    if (details.proof == 0) return {details.win_rate, details.margin, value(edge)};
    const auto win = static_cast<float>(details.proof > 0);
    return {win, first_margin_, win};
  }

 private:
  /// Points count from the score that the root expected, so they matter in a lopsided game too.
  float value(int edge) const {
    const Edge& details = root_.edges()[edge];
    if (details.proof != 0) return static_cast<float>(details.proof > 0);
    const float side = std::sqrt(static_cast<float>(root_.position().layout().size.area()));
    const float gain = (details.margin - first_margin_) / side;
    return details.win_rate + worth_of_a_side * gain / std::sqrt(1 + gain * gain);
  }

  Node& root_;
  float first_win_;
  float first_margin_;
  float unvisited_value_ = 0;
  float trust_ = 0;
};

std::vector<Entrant> entrants_of(const Node& root, const Question& question, const Opinion& opinion,
                                 Random& random) {
  std::vector<Entrant> entrants;
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    const Move move = root.move(edge);
    if (question.allows(move)) {
      entrants.push_back({edge, opinion.logit[move.point()], gumbel_noise(random)});
    }
  }
  return entrants;
}

/// Each round shares out equal evaluations, and the worse half drops out. The winner ends in front.
void hold_rounds(std::span<Entrant> entrants, int evaluations, Jury& jury, Worker& worker) {
  constexpr int most_entrants = 16;
  const unsigned wanted = std::clamp(evaluations / 4, 2, most_entrants);
  std::span<Entrant> field =
      entrants.first(std::min<std::size_t>(std::bit_floor(wanted), entrants.size()));
  do {
    const int rounds_left = std::max<int>(1, std::bit_width(field.size() - 1));
    const int each = std::max<int>(1, evaluations / rounds_left / field.size());
    for (const Entrant& entrant : field) {
      for (int i = 0; i < each; ++i, --evaluations) worker.visit(entrant.edge);
    }
    jury.update();
    jury.rank(field);
    field = field.first((field.size() + 1) / 2);
  } while (field.size() > 1);
}

}  // namespace

GumbelSearch::GumbelSearch(const Kernels& kernels, Inference& inference)
    : kernels_(kernels),
      inference_(inference),
      tree_(std::size_t{32} << 20),
      cache_(cached_opinions) {}

Lesson GumbelSearch::run(const Question& question, Random& random) {
  const Expander expander{tree_, kernels_, network_evaluator, question};
  const Opinion& opinion = inference_.evaluate(Features(question.position, question.goal),
                                               random.below(Inference::symmetries));
  tree_.clear();
  cache_.prepare_for(question);
  expander.prepare_root(&opinion);
  Node& root = tree_.root();
  Jury jury(root, opinion);
  std::vector<Entrant> entrants = entrants_of(root, question, opinion, random);
  jury.update();
  jury.rank(entrants);
  Worker worker(expander, random.next(), &inference_, 0, &cache_);
  const auto leaders_proof = [&] { return root.edges()[entrants.front().edge].proof; };
  while (leaders_proof() == 0) {
    hold_rounds(entrants, std::min<std::int64_t>(question.playouts, most_evaluations), jury,
                worker);
    if (leaders_proof() >= 0) break;
    // The whole field has turned out to lose a treasure, so others get their turn.
    jury.rank(entrants);
  }
  const Outcome outcome = jury.outcome(entrants.front().edge);
  return {root.move(entrants.front().edge), jury.policy(entrants), outcome.win, outcome.margin};
}

}  // namespace fafnir
