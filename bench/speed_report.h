#pragma once

#include "engine/options.h"

// What `fafnir bench` prints on stdout, as text or as one JSON object.

namespace fafnir::bench {

/// `what` is "playouts", "search" or "network".
void print_speed(const std::string& what, const Options& options, PlayoutPolicy policy,
                 bool as_json);
/// Every speed in each game, row by row as it is measured, and the signature.
void print_table(const std::vector<GameSpec>& games, Options options, bool as_json);

}  // namespace fafnir::bench
