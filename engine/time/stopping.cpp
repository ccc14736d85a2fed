#include "engine/time/stopping.h"

namespace fafnir {

int moves_to_go(const Position& position) {
  constexpr int for_kos_and_captures = 10;
  return position.empty().count() * 2 / 5 + for_kos_and_captures;
}

bool should_stop(const Report& report, double elapsed, const TimeBudget& budget) {
  if (elapsed >= budget.most || report.candidates.size() < 2) return true;
  const Candidate& best = report.candidates[0];
  const Candidate& rival = report.candidates[1];
  if (rival.proof < 0) return true;
  // A pass with a known result leads without the visits.
  if (best.move.is_pass() && best.visits < rival.visits) return elapsed >= budget.normal / 2;

  const bool is_unclear = 2 * rival.visits > best.visits ||
                          (rival.utility > best.utility && 10 * rival.visits > best.visits);
  const double deadline = is_unclear ? budget.most : budget.normal;
  if (elapsed >= deadline) return true;
  // Before this, the speed of the search is not known well enough.
  if (elapsed < budget.normal / 4 || report.playouts == 0) return false;
  const double playouts_to_come =
      static_cast<double>(report.playouts) / elapsed * (deadline - elapsed);
  return static_cast<double>(best.visits - rival.visits) > playouts_to_come;
}

}  // namespace fafnir
