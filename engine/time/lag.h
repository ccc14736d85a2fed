#pragma once

#include "engine/time/clock.h"

namespace fafnir {

/// Learns what a move costs on the referee's clock beyond the engine's own thinking.
class LagEstimator {
 public:
  void add_move(double thought);
  /// A `time_left`. `allowed` is the lag that the moves since the last one were planned with.
  void add_report(const TimeControl& control, double seconds, int count, double allowed);
  /// With a margin; zero until there is evidence.
  double lag() const;

 private:
  struct TimeLeft {
    double seconds;
    int count;
  };

  void add_loss(double seconds);

  std::optional<TimeLeft> last_;
  double thought_since_ = 0;
  int moves_since_ = 0;

  double total_loss_ = 0;
  int moves_measured_ = 0;
  double lag_by_lost_periods_ = 0;
};

}  // namespace fafnir
