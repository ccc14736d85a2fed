#pragma once

#include <string_view>

#include "search/playout.h"

namespace fafnir {

/// How leaves are valued and edges ranked. One search loop serves them all.
struct Evaluator {
  std::string_view name;
  Policy policy;
  bool uses_priors;
  bool uses_rave;
  /// The constant of UCB1; zero leaves exploration to RAVE and the priors.
  float exploration;
  /// Then playouts are at most a second opinion.
  bool uses_network = false;

  bool operator==(const Evaluator&) const = default;
};

inline constexpr Evaluator playout_evaluator{"playouts", Policy::tactical, true, true, 0};
inline constexpr Evaluator network_evaluator{"network", Policy::tactical, false, false, 0, true};
/// The textbook baseline.
inline constexpr Evaluator uct_evaluator{"uct", Policy::uniform, false, false, 0.7F};

}  // namespace fafnir
