#pragma once

#include "rules/random.h"
#include "search/report.h"

namespace fafnir {

/// One of the moves that are nearly as good as the best, by lot. Each has as many lots as visits.
const Candidate& varied_choice(const Report& report, Random& random);

}  // namespace fafnir
