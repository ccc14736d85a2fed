#pragma once

#include <cstdint>

#include "rules/point.h"

namespace fafnir {

/// A node's edges, one array a field, so that a SIMD kernel can select among them. Results are for
/// the player who makes the move. The arrays are padded to `edge_alignment` entries with barred
/// edges.
struct EdgeView {
  static constexpr int edge_alignment = 16;
  /// A penalty that no value outweighs.
  static constexpr float barred = 1e6F;

  int padded_count;
  std::int32_t* visits;
  /// Descents that have no result yet. They count as losses, to spread a batch out.
  float* virtual_loss;
  /// The mean result.
  float* utility;
  /// Taken off the edge's value, however often it is visited.
  float* penalty;
  /// Passes fill the padding.
  const Move* moves;
};

/// The further arrays of a search with playouts.
struct RaveView {
  static constexpr int arrays = 3;

  /// All moves as first: the playouts in which the move came at any later time. Priors start here
  /// as virtual games.
  float* games;
  float* wins;
  /// Progressive bias: a bonus from the priors, which shrinks as the edge is visited.
  float* bias;
};

struct RaveSelectionParams {
  /// RAVE games never weigh more than this many visits.
  float rave_ceiling;
  /// Added to every bias. It grows with the node's visits, as in UCB1.
  float exploration;
  /// Bonuses are divided by the root of the visits plus this. At zero, every edge is tried once.
  float bonus_delay;
};

struct PuctSelectionParams {
  /// The factor on a prior, before it is divided by the edge's visits.
  float exploration;
  /// First-play urgency: what an edge is taken to be worth before its first visit.
  float fpu_value;
};

}  // namespace fafnir
