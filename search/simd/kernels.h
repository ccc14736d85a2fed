#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "search/network/layers.h"
#include "search/playout/playout.h"
#include "search/tree/edge_view.h"

namespace fafnir {

/// The SIMD code for one instruction set. All sets give the same results, bit for bit.
struct Kernels {
  std::string_view isa;
  /// Fills in the results. All starts must share one layout.
  void (*run_playouts)(std::span<Playout> playouts, PlayoutPolicy policy);
  /// The empty points where a stone would make one of the shapes that playouts like.
  Bitboard (*shape_points)(const Position& position);
  /// The first of the edges with the highest value.
  int (*select_by_rave)(const EdgeView& edges, const RaveView& rave, RaveSelectionParams params);
  int (*select_by_puct)(const EdgeView& edges, const float* priors, PuctSelectionParams params);
  /// Adds a RAVE game to every edge whose point is among those `played`.
  void (*record_rave)(const EdgeView& edges, const RaveView& rave, const Bitboard& played,
                      float utility);
  NetworkKernels network;
};

/// Those that this processor can run, the fastest first.
const std::vector<Kernels>& available_kernels();

/// "auto", "avx512", "avx2" or "portable". Refuses one that the processor lacks.
const Kernels& choose_kernels(std::string_view isa);

}  // namespace fafnir
