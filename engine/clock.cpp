#include "engine/clock.h"

#include <algorithm>

namespace fafnir {

using ClockKind = TimeControl::Kind;

Clock::Clock(const TimeControl& control)
    : control_(control),
      main_left_(control.main_time),
      period_left_(control.period),
      count_left_(control.count) {}

bool Clock::has_overtime() const {
  return (control_.kind == ClockKind::canadian || control_.kind == ClockKind::byo_yomi) &&
         control_.count > 0 && control_.period > 0;
}

void Clock::correct(double seconds, int count) {
  seconds = std::max(0.0, seconds);
  if (control_.kind == ClockKind::unlimited) {
    control_ = {ClockKind::absolute, seconds};
    is_guessed_ = true;
  }
  if (count > 0 && control_.kind == ClockKind::absolute)
    control_ = {ClockKind::canadian, 0, seconds, count};
  if (count > 0 && has_overtime()) {
    main_left_ = 0;
    period_left_ = seconds;
    count_left_ = count;
    return;
  }
  main_left_ = seconds;
  // With no time reported at all, nothing says that an overtime period is still to come.
  period_left_ = seconds > 0 ? control_.period : 0;
  count_left_ = control_.count;
}

/// The full lag would eat a game of a few seconds, which is played over a pipe anyway.
double Clock::main_time_lag() const { return std::min(lag, control_.main_time / 500); }

void Clock::charge(double seconds) {
  if (is_guessed_) {
    *this = Clock();
    return;
  }
  const bool in_overtime = has_overtime() && main_left_ <= 0;
  main_left_ -= seconds + (in_overtime ? lag : main_time_lag());
  const double overrun = -main_left_;
  main_left_ = std::max(0.0, main_left_);
  if (control_.kind == ClockKind::fischer) {
    main_left_ += control_.period;
    main_left_ = std::min(main_left_, control_.bank_limit.value_or(main_left_));
  } else if (has_overtime() && overrun > 0) {
    charge_overtime(overrun);
  }
}

void Clock::charge_overtime(double seconds) {
  if (control_.kind == ClockKind::canadian && --count_left_ > 0) {
    period_left_ = std::max(0.0, period_left_ - seconds);
    return;
  }
  // The engine never plans to use up a byo-yomi period, so their number does not matter.
  period_left_ = control_.period;
  count_left_ = control_.count;
}

double Clock::overtime_share() const {
  if (!has_overtime()) return 0;
  const int moves = control_.kind == ClockKind::canadian ? count_left_ : 1;
  return std::max(0.0, period_left_ / moves - lag);
}

std::optional<Allowance> Clock::allowance(int moves_to_go) const {
  if (control_.kind == ClockKind::unlimited) return std::nullopt;
  constexpr double stretch = 2.5;
  constexpr int unforeseen_moves = 40;
  const double reserve = main_time_lag() * (moves_to_go + unforeseen_moves);
  const double usable = std::max(main_left_ - reserve, main_left_ / 10);
  const double increment = control_.kind == ClockKind::fischer ? control_.period : 0;
  const double wanted = usable / moves_to_go + std::max(increment - lag, increment / 2);
  const double from_main = std::min(stretch * wanted, usable / 2);

  // Within a Canadian period, time saved on one move is there for the next.
  const bool can_save = control_.kind == ClockKind::canadian && count_left_ > 1;
  const double share = overtime_share();
  double most = from_main + share;
  if (control_.move_limit) most = std::min(most, std::max(0.0, *control_.move_limit - lag));
  return Allowance{std::min(most, wanted + (can_save ? 0.8 : 1) * share), most};
}

}  // namespace fafnir
