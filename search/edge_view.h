#pragma once

#include <cstdint>

#include "rules/point.h"

namespace fafnir {

/// A node's edges, one array a field, so that a SIMD kernel can rank them. Results are for the
/// player who makes the move. The arrays are padded to `edge_alignment` entries with barred edges.
struct EdgeView {
  static constexpr int edge_alignment = 16;
  /// A reluctance that no value outweighs.
  static constexpr float barred = 1e6F;

  int padded_count;
  std::int32_t* visits;
  /// Descents whose playouts are still running. They count as losses, to spread a batch out.
  float* pending;
  /// The mean result.
  float* utility;
  /// All moves as first: the playouts in which the move came at any later time. Priors start here
  /// as virtual games.
  float* rave_games;
  float* rave_wins;
  /// A bonus from the priors, which fades as the edge is visited; or its share of a policy.
  float* promise;
  /// Taken off the edge's value, however often it is visited.
  float* reluctance;
  /// Passes fill the padding.
  const Move* moves;
};

/// How an edge's fields make its value.
struct Ranking {
  /// RAVE games never weigh more than this many visits.
  float rave_ceiling;
  /// Added to every promise. It grows with the node's visits, as in UCB1.
  float exploration;
  /// Bonuses are divided by the root of the visits plus this. At zero, every edge is tried once.
  float bonus_delay;
};

/// The same, for edges whose promises are a network's policy.
struct PolicyRanking {
  /// The factor on a promise, before it is divided by the edge's visits.
  float exploration;
  /// What an edge is taken to be worth before its first visit.
  float first_guess;
};

}  // namespace fafnir
