#include "engine/move_sampling.h"

namespace fafnir {

const Candidate& sample_move(const Report& report, Random& random) {
  constexpr float most_loss = 0.08F;
  constexpr int fewer_visits_by = 20;
  const Candidate& best = report.candidates.front();
  if (best.proof != 0 || best.move.is_pass()) return best;
  const Candidate* chosen = &best;
  double total_visits = 0;
  for (const Candidate& candidate : report.candidates) {
    if (candidate.move.is_pass() || candidate.proof != 0 ||
        candidate.utility < best.utility - most_loss ||
        candidate.visits * fewer_visits_by <= best.visits) {
      continue;
    }
    constexpr int steps = 1 << 24;
    const auto visits = static_cast<double>(candidate.visits);
    total_visits += visits;
    if (random.below(steps) * total_visits < visits * steps) chosen = &candidate;
  }
  return *chosen;
}

}  // namespace fafnir
