#include "engine/options.h"

#include <algorithm>

namespace fafnir {

EvaluatorKind Options::evaluator_for(const Layout& layout, const Level& strength) const {
  constexpr int smallest_trained_side = 7;
  if (evaluator) return *evaluator;
  // Even a single evaluation is too strong for a beginner.
  if (!strength.is_top()) return EvaluatorKind::playouts;
  const bool is_tiny = std::min(layout.size.width, layout.size.height) < smallest_trained_side;
  return is_tiny && !search.custom_network ? EvaluatorKind::playouts : EvaluatorKind::network;
}

}  // namespace fafnir
