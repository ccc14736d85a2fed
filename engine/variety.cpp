#include "engine/variety.h"

namespace fafnir {

const Candidate& varied_choice(const Report& report, Random& random) {
  constexpr float most_loss = 0.08F;
  constexpr int fewer_visits_by = 20;
  const Candidate& best = report.candidates.front();
  if (best.proof != 0 || best.move.is_pass()) return best;
  const Candidate* chosen = &best;
  double lots = 0;
  for (const Candidate& candidate : report.candidates) {
    if (candidate.move.is_pass() || candidate.proof != 0 ||
        candidate.utility < best.utility - most_loss ||
        candidate.visits * fewer_visits_by <= best.visits) {
      continue;
    }
    constexpr int steps = 1 << 24;
    const auto own_lots = static_cast<double>(candidate.visits);
    lots += own_lots;
    if (random.below(steps) * lots < own_lots * steps) chosen = &candidate;
  }
  return *chosen;
}

}  // namespace fafnir
