#pragma once

#include "rules/position.h"
#include "search/simd/kernels.h"

namespace fafnir {

/// How good each of `moves` looks before any playout: about 1 for an urgent move, 0 for an
/// ordinary one and -1 for a blunder.
PointMap<float> prior_weights(const Position& position, const Bitboard& moves,
                              const Kernels& kernels);

}  // namespace fafnir
