#include "bench/match/time_settings.h"

#include <fmt/format.h>

#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::match {

TimeControl parse_time_settings(std::string_view text) {
  constexpr int most = 1'000'000;
  const auto seconds = [](std::string_view number, std::string_view name, int least) -> double {
    return parse_int(number, name, least, most);
  };
  const std::size_t plus = text.find('+');
  if (plus == std::string_view::npos) {
    return {TimeControl::Kind::absolute, seconds(text, "the main time", 1)};
  }
  const std::size_t slash = text.find('/', plus);
  if (slash == std::string_view::npos) throw Refusal("write MAIN, or MAIN+PERIOD/STONES");
  return {TimeControl::Kind::canadian, seconds(text.substr(0, plus), "the main time", 0),
          seconds(text.substr(plus + 1, slash - plus - 1), "the period", 1),
          parse_int(text.substr(slash + 1), "the stones", 1, most)};
}

std::string time_settings_to_string(const TimeControl& control) {
  if (!control.has_overtime()) return fmt::format("{:.0f}", control.main_time);
  return fmt::format("{:.0f}+{:.0f}/{}", control.main_time, control.period, control.count);
}

std::optional<std::string> time_left_of(const Clock& clock) {
  const int seconds =
      static_cast<int>(clock.in_overtime() ? clock.period_left() : clock.main_left());
  if (seconds == 0) return std::nullopt;
  return fmt::format("{} {}", seconds, clock.in_overtime() ? clock.count_left() : 0);
}

}  // namespace fafnir::match
