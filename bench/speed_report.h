#pragma once

#include "engine/options.h"

// What `fafnir bench` prints on stdout, as text or as one JSON object.

namespace fafnir::bench {

struct Plan {
  /// For each figure, over all its repeats.
  double seconds = 0;
  int repeats = 3;
  /// The table shows how the search scales up to so many.
  int most_threads = 1;
  bool as_json = false;
};

/// `what` is playouts, search or network.
void print_speed(const std::string& what, const Options& options, PlayoutPolicy policy,
                 const Plan& plan);
/// Every speed in each of the games, and the signature.
void print_table(const std::vector<GameSpec>& games, const Options& options, const Plan& plan);

}  // namespace fafnir::bench
