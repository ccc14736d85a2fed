#pragma once

#include "rules/base/random.h"
#include "search/report.h"

namespace fafnir {

/// One of the moves that are nearly as good as the best, at random. Its chance is its share of the
/// visits.
const Candidate& sample_move(const Report& report, Random& random);

}  // namespace fafnir
