#include "engine/time/clock.h"

#include <algorithm>
#include <cmath>

namespace fafnir {

Clock::Clock(const TimeControl& control) : control_(control) { set(control.main_time, 0); }

double Clock::limit() const {
  const double left = main_left_ + period_left_;
  return std::min(left, control_.move_limit.value_or(left));
}

void Clock::set(double seconds, int count) {
  const bool is_overtime = count > 0 && control_.has_overtime();
  main_left_ = is_overtime ? 0 : seconds;
  period_left_ = is_overtime ? seconds : (control_.has_overtime() ? control_.period : 0);
  count_left_ = is_overtime ? count : control_.count;
}

bool Clock::charge(double seconds) {
  const bool is_in_time = seconds <= limit();
  const double overrun = seconds - main_left_;
  main_left_ = std::max(0.0, -overrun) + control_.increment();
  main_left_ = std::min(main_left_, control_.bank_limit.value_or(main_left_));
  return control_.has_overtime() && overrun > 0 ? charge_overtime(overrun) : is_in_time;
}

bool Clock::charge_overtime(double seconds) {
  const double overrun = seconds - period_left_;
  if (control_.kind == TimeControl::Kind::byo_yomi) {
    const double periods_lost = std::max(0.0, std::ceil(overrun / control_.period));
    count_left_ = static_cast<int>(std::max(0.0, count_left_ - periods_lost));
    period_left_ = control_.period;
    return count_left_ > 0;
  }
  period_left_ = std::max(0.0, -overrun);
  if (--count_left_ == 0) set(0, 0);
  return overrun <= 0;
}

}  // namespace fafnir
