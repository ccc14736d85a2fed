#include "engine/options.h"

namespace fafnir {

EvaluatorKind Options::evaluator_for(const Layout& layout) const {
  if (evaluator) return *evaluator;
  const bool is_tiny = !Network::is_trained_for(layout.size);
  return is_tiny && !search.custom_network ? EvaluatorKind::playouts : EvaluatorKind::network;
}

}  // namespace fafnir
