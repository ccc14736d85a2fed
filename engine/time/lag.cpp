#include "engine/time/lag.h"

#include <algorithm>
#include <utility>

namespace fafnir {
namespace {

/// More is no lag, but a dropped connection or a clock that somebody has set.
constexpr double longest_lag = 5;

}  // namespace

void LagEstimator::add_move(double thought) {
  thought_since_ += thought;
  ++moves_since_;
}

void LagEstimator::add_report(const TimeControl& control, double seconds, int count,
                              double allowed) {
  const std::optional<TimeLeft> before = std::exchange(last_, TimeLeft{seconds, count});
  const double thought = std::exchange(thought_since_, 0);
  if (std::exchange(moves_since_, 0) != 1 || !before) return;

  if (control.kind == TimeControl::Kind::byo_yomi && count > 0) {
    // A period is whole again at every move, so only its loss tells of the lag.
    if (count < (before->count > 0 ? before->count : control.count)) {
      lag_by_lost_periods_ = std::min(2.5 * allowed, longest_lag);
    }
  } else if (count == 0 ? before->count == 0 : count == before->count - 1) {
    const double unspent = before->seconds - thought + control.increment();
    add_loss(std::min(unspent, control.bank_limit.value_or(unspent)) - seconds);
  }
}

/// Reports in whole seconds make each loss wrong by up to one, but the errors cancel in the sum.
void LagEstimator::add_loss(double seconds) {
  total_loss_ += std::clamp(seconds, -1.0, longest_lag);
  ++moves_measured_;
}

double LagEstimator::lag() const {
  constexpr double margin = 1.25;
  constexpr int moves_to_outweigh_rounding = 4;
  const double mean = total_loss_ / std::max(moves_measured_, moves_to_outweigh_rounding);
  const double at_least = (total_loss_ - 1) / std::max(moves_measured_, 1);
  return std::max({lag_by_lost_periods_, margin * mean, margin * at_least});
}

}  // namespace fafnir
