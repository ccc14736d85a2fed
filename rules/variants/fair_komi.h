#pragma once

#include <optional>

#include "rules/rule_set.h"
#include "rules/variants/layout.h"
#include "rules/variants/variant.h"

namespace fafnir {

/// For the variant's standard layout. Empty where it is unmeasured, or no komi makes the game fair.
std::optional<double> fair_komi(const Variant& variant, BoardSize size, ScoringRule scoring);

}  // namespace fafnir
