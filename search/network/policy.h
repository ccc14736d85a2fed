#pragma once

#include "search/network/inference.h"
#include "search/node.h"

// How the network's policy steers the search.

namespace fafnir {

/// Those of `points` that a search could come round to. Leaving the rest out of a node makes it
/// several times smaller.
Bitboard likely_points(const Bitboard& points, const Opinion& opinion);

/// Makes the promises of the node's edges their shares of the policy.
void set_policy(Node& node, const Opinion& opinion, const NetworkKernels& kernels);

PolicyRanking policy_ranking(const Node& node);

}  // namespace fafnir
