#include "search/network/policy.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "search/tuning.h"

namespace fafnir {
namespace {

/// With the pass, two full vectors of edges.
constexpr int most_likely_points = 2 * EdgeView::edge_alignment - 1;
/// A move this far below the best has less than a thousandth of its share.
constexpr float negligible_logits = 8;
constexpr float policy_exploration = 0.6F;
/// How much worse than their node the untried moves are taken to be, once the policy is used up.
constexpr float doubt_of_untried = 0.1F;

}  // namespace

Bitboard likely_points(const Bitboard& points, const Opinion& opinion) {
  if (points.none()) return points;
  std::array<float, most_points> logits{};
  float* end = logits.data();
  for (const Point point : points) *end++ = opinion.logit[point];
  float cut = *std::max_element(logits.data(), end) - negligible_logits;
  end = std::remove_if(logits.data(), end, [&](float logit) { return logit < cut; });
  if (end - logits.data() > most_likely_points) {
    float* last = &logits[most_likely_points - 1];
    std::nth_element(logits.data(), last, end, std::greater());
    cut = *last;
  }
  Bitboard likely;
  for (const Point point : points) {
    if (opinion.logit[point] >= cut) likely.add(point);
  }
  return likely;
}

void set_policy(Node& node, const Opinion& opinion, const NetworkKernels& kernels) {
  const std::span shares(node.view().promise, node.edge_count());
  for (int edge = 0; edge < node.edge_count(); ++edge) {
    shares[edge] = opinion.logit[node.move(edge).point()];
  }
  const float highest = *std::max_element(shares.begin(), shares.end());
  const float temperature = tuning_for(node.position().layout()).policy_temperature;
  for (float& share : shares) share = (share - highest) / temperature;
  kernels.exponentiate(shares.data(), node.edge_count());
  const float sum = std::accumulate(shares.begin(), shares.end(), 0.0F);
  for (float& share : shares) share /= sum;
  // The kernel may have written into the padding.
  std::fill(shares.data() + shares.size(), shares.data() + node.view().padded_count, 0.0F);
}

PolicyRanking policy_ranking(const Node& node) {
  return {policy_exploration * std::sqrt(static_cast<float>(node.visits() + 1)),
          node.mean_utility() - doubt_of_untried * std::sqrt(node.explored_promise())};
}

}  // namespace fafnir
