#pragma once

#include "engine/time/clock.h"
#include "engine/time/lag.h"

namespace fafnir {

/// How long to think.
struct TimeBudget {
  double normal;
  /// For a move that is still unclear when the normal time is up.
  double most;
};

/// Follows one player's clock through a game, and shares its time out.
class TimeManager {
 public:
  static constexpr double default_lag = 0.3;

  TimeManager() = default;
  /// `lag` is what a move may cost between the engine and the referee's stopwatch.
  explicit TimeManager(const TimeControl& control, std::optional<double> lag = std::nullopt)
      : clock_(control), given_lag_(lag) {}

  /// GTP's `time_left`: `count` is zero in main time, and in overtime the stones or periods left.
  void correct(double seconds, int count);
  /// After a move that took so long to find.
  void charge(double seconds);
  /// Nothing if there is no limit.
  std::optional<TimeBudget> budget(int moves_to_go) const;

 private:
  double usual_lag() const;
  double lag() const;
  double overhead() const;
  double usable_main_time(int moves_to_go) const;
  double overtime_share() const;

  Clock clock_;
  std::optional<double> given_lag_;
  LagEstimator estimator_;
  /// Whether a `time_left` has come since the last move.
  bool is_confirmed_ = false;
  /// Made up from a `time_left` in a game with no time limit. It holds for one move.
  bool is_guessed_ = false;
};

}  // namespace fafnir
