#include "search/network/race_priors.h"

#include <numeric>

namespace fafnir {
namespace {

bool mover_leads(const Position& position) {
  const auto lead = race_lead(position);
  return lead && lead->leader == position.to_move();
}

void favour(int edge, std::span<float> priors) {
  if (edge < 0) return;
  const float sum = std::accumulate(priors.begin(), priors.end(), 0.0F);
  priors[edge] += sum * share_of_race / (1 - share_of_race);
}

/// Their visits would count in the node's value, and so flatter every threat.
void discourage_neglect(const Node& node, std::span<float> priors) {
  constexpr float share_kept = 0.01F;
  for (int edge = 0; edge < node.edge_count(); ++edge) {
    if (mover_leads(node.position().after(node.move(edge)))) priors[edge] *= share_kept;
  }
}

}  // namespace

void weigh_race_moves(const Node& node, std::span<float> priors, std::optional<RaceLead> lead) {
  const Position& position = node.position();
  const Color enemy = opponent(position.to_move());
  if (lead && lead->leader == enemy) return;
  if (lead) favour(node.edge_of(lead->next_move), priors);
  if (mover_leads(position.with_turn(enemy))) discourage_neglect(node, priors);
}

}  // namespace fafnir
