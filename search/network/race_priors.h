#pragma once

#include <optional>
#include <span>

#include "rules/variants/race.h"
#include "search/tree/node.h"

// A race to a treasure is too long for the network to count, so the search counts for it.

namespace fafnir {

/// How far the lead in a race outweighs the network, in a value and in a prior.
inline constexpr float share_of_race = 0.7F;

/// Favours the move that keeps the `lead` of the node's position. If the enemy threatens to take
/// the lead, the moves that would allow that lose nearly all of their share. The `priors` need not
/// add up to 1, before or after.
void weigh_race_moves(const Node& node, std::span<float> priors, std::optional<RaceLead> lead);

}  // namespace fafnir
