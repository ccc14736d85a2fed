#include "engine/time/time_manager.h"

#include <algorithm>
#include <numeric>

namespace fafnir {

using ClockKind = TimeControl::Kind;

void TimeManager::correct(double seconds, int count) {
  seconds = std::max(0.0, seconds);
  if (clock_.control().kind == ClockKind::unlimited) {
    clock_ = Clock({ClockKind::absolute, seconds});
    is_guessed_ = true;
  }
  if (count > 0 && clock_.control().kind == ClockKind::absolute) {
    clock_ = Clock({ClockKind::canadian, 0, seconds, count});
  }
  estimator_.add_report(clock_.control(), seconds, count, lag());
  clock_.set(seconds, count);
  is_confirmed_ = true;
}

void TimeManager::charge(double seconds) {
  // With part of the margin, or a lag a little over the allowance would add up unseen.
  clock_.charge(seconds + std::midpoint(lag(), overhead()));
  estimator_.add_move(seconds);
  if (is_guessed_) clock_ = Clock();
  is_confirmed_ = is_guessed_ = false;
}

/// The full lag would eat a very fast game, which is played over a pipe anyway.
double TimeManager::usual_lag() const {
  constexpr double moves_in_a_long_game = 150;
  const TimeControl& control = clock_.control();
  const double pace = control.has_overtime()
                          ? control.overtime_pace()
                          : control.increment() + control.main_time / moves_in_a_long_game;
  return default_lag * std::min(1.0, pace);
}

double TimeManager::lag() const {
  return std::max(given_lag_.value_or(usual_lag()), estimator_.lag());
}

/// The lag, and some time to stop the search and reply on a busy machine.
double TimeManager::overhead() const { return lag() + usual_lag() / 3; }

double TimeManager::usable_main_time(int moves_to_go) const {
  constexpr int unforeseen_moves = 40;
  const TimeControl& control = clock_.control();
  if (control.has_overtime()) return clock_.main_left();
  const double net_lag = std::max(0.0, lag() - control.increment());
  const double reserve = overhead() + net_lag * (moves_to_go + unforeseen_moves);
  return std::max(clock_.main_left() - reserve, clock_.main_left() / 10);
}

double TimeManager::overtime_share() const {
  const TimeControl& control = clock_.control();
  if (!control.has_overtime()) return 0;
  const int moves = control.kind == ClockKind::canadian ? clock_.count_left() : 1;
  double share = clock_.period_left() / moves;
  // Without a report, our periods may be out of step with the referee's, and savings not be there.
  if (!is_confirmed_) share = std::min(share, control.overtime_pace());
  return std::max(0.0, share - overhead());
}

std::optional<TimeBudget> TimeManager::budget(int moves_to_go) const {
  const TimeControl& control = clock_.control();
  if (control.kind == ClockKind::unlimited) return std::nullopt;
  constexpr double stretch = 2.5;
  const double usable = usable_main_time(moves_to_go);
  const double wanted = usable / moves_to_go + std::max(0.0, control.increment() - lag());
  const double share = overtime_share();
  const double most = std::min(std::min(stretch * wanted, usable / 2) + share,
                               std::max(0.0, clock_.limit() - overhead()));
  // Within a Canadian period, time saved on one move is there for the next.
  const bool can_save =
      is_confirmed_ && control.kind == ClockKind::canadian && clock_.count_left() > 1;
  return TimeBudget{std::min(most, wanted + (can_save ? 0.8 : 1) * share), most};
}

}  // namespace fafnir
