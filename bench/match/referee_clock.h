#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fafnir::match {

/// As in GTP's `time_settings`: whole seconds, and Canadian overtime if there are stones.
struct TimeSettings {
  int main_time = 0;
  int period = 0;
  int stones = 0;
};

/// "MAIN", or "MAIN+PERIOD/STONES".
TimeSettings parse_time_settings(std::string_view text);
std::string to_string(const TimeSettings& settings);

/// One player's true clock. Unlike the engine's own, it keeps no reserve for lag.
class RefereeClock {
 public:
  explicit RefereeClock(const TimeSettings& settings);

  /// The longest that the next move may take.
  double limit() const { return main_left_ + period_left_; }
  /// False if the time has run out.
  bool charge(double seconds);
  /// The last two arguments of `time_left`. Nothing in the last second of the main time or of a
  /// period, when GTP's whole seconds would say that no time is left.
  std::optional<std::string> time_left() const;

 private:
  TimeSettings settings_;
  double main_left_;
  double period_left_;
  int stones_left_;
};

}  // namespace fafnir::match
