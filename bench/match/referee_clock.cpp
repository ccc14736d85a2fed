#include "bench/match/referee_clock.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir::match {

TimeSettings parse_time_settings(std::string_view text) {
  constexpr int most = 1'000'000;
  const std::size_t plus = text.find('+');
  if (plus == std::string_view::npos) return {parse_int(text, "the main time", 1, most)};
  const std::size_t slash = text.find('/', plus);
  if (slash == std::string_view::npos) throw Refusal("write MAIN, or MAIN+PERIOD/STONES");
  return {parse_int(text.substr(0, plus), "the main time", 0, most),
          parse_int(text.substr(plus + 1, slash - plus - 1), "the period", 1, most),
          parse_int(text.substr(slash + 1), "the stones", 1, most)};
}

std::string to_string(const TimeSettings& settings) {
  if (settings.stones == 0) return std::to_string(settings.main_time);
  return fmt::format("{}+{}/{}", settings.main_time, settings.period, settings.stones);
}

RefereeClock::RefereeClock(const TimeSettings& settings)
    : settings_(settings),
      main_left_(settings.main_time),
      period_left_(settings.period),
      stones_left_(settings.stones) {}

bool RefereeClock::charge(double seconds) {
  if (seconds > limit()) return false;
  const double overtime = seconds - main_left_;
  main_left_ = std::max(0.0, -overtime);
  if (overtime <= 0) return true;
  period_left_ -= overtime;
  if (--stones_left_ == 0) {
    period_left_ = settings_.period;
    stones_left_ = settings_.stones;
  }
  return true;
}

std::optional<std::string> RefereeClock::time_left() const {
  const bool in_overtime = main_left_ <= 0;
  const int seconds = static_cast<int>(in_overtime ? period_left_ : main_left_);
  if (seconds == 0) return std::nullopt;
  return fmt::format("{} {}", seconds, in_overtime ? stones_left_ : 0);
}

}  // namespace fafnir::match
