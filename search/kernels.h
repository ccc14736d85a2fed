#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "search/edge_view.h"
#include "search/network/layers.h"
#include "search/playout.h"

namespace fafnir {

/// The SIMD code for one instruction set. All sets give the same results, bit for bit.
struct Kernels {
  std::string_view isa;
  /// Fills in the results. All starts must share one layout.
  void (*run_playouts)(std::span<Playout> playouts, Policy policy);
  /// The empty points where a stone would make one of the shapes that playouts like.
  Bitboard (*shape_points)(const Position& position);
  /// The first of the edges with the highest value.
  int (*best_edge)(const EdgeView& edges, Ranking ranking);
  int (*best_edge_by_policy)(const EdgeView& edges, PolicyRanking ranking);
  /// Adds a RAVE game to every edge whose point is among those `played`.
  void (*record_rave)(const EdgeView& edges, const Bitboard& played, float utility);
  NetworkKernels network;
};

/// Those that this processor can run, the fastest first.
const std::vector<Kernels>& available_kernels();

/// "auto", "avx512", "avx2" or "portable". Refuses one that the processor lacks.
const Kernels& choose_kernels(std::string_view isa);

}  // namespace fafnir
