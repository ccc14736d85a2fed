// Commands that set the clock.

#include "gtp/commands/command_groups.h"
#include "rules/base/text.h"

namespace fafnir::gtp {
namespace {

using ClockKind = TimeControl::Kind;

constexpr double longest_time = 1e10;
constexpr int largest_count = 1'000'000'000;

TimeControl read_overtime(ClockKind kind, Arguments& arguments) {
  TimeControl control{kind, arguments.number("the main time", 0, longest_time)};
  control.period = arguments.number("the period", 0, longest_time);
  control.count = arguments.integer("the stones or periods", 0, largest_count);
  // The specification's way to say "no limit" is a period with no stones. Some clients send
  // nothing but zeros.
  const bool has_no_time = control.main_time == 0 && control.period == 0;
  if (has_no_time || (kind == ClockKind::canadian && control.period > 0 && control.count == 0))
    return {};
  if (control.period == 0 || control.count == 0) return {ClockKind::absolute, control.main_time};
  return control;
}

/// A negative limit is none.
std::optional<double> read_limit(Arguments& arguments) {
  const double limit = arguments.number("the limit", -longest_time, longest_time);
  return limit < 0 ? std::nullopt : std::optional(limit);
}

TimeControl read_fischer(bool is_capped, Arguments& arguments) {
  TimeControl control{ClockKind::fischer, arguments.number("the main time", 0, longest_time)};
  control.period = arguments.number("the increment", 0, longest_time);
  if (is_capped) {
    control.bank_limit = read_limit(arguments);
    control.move_limit = read_limit(arguments);
  }
  return control;
}

TimeControl read_named_control(Arguments& arguments) {
  const std::string name = lower_case(arguments.word("a time system"));
  if (name == "none") return {};
  if (name == "absolute")
    return {ClockKind::absolute, arguments.number("the main time", 0, longest_time)};
  if (name == "canadian") return read_overtime(ClockKind::canadian, arguments);
  if (name == "byoyomi") return read_overtime(ClockKind::byo_yomi, arguments);
  if (name == "fischer" || name == "fischer-capped")
    return read_fischer(name != "fischer", arguments);
  throw Refusal(
      Refusal::Kind::syntax,
      quote(name) + " is not none, absolute, canadian, byoyomi, fischer or fischer-capped");
}

std::string time_settings(Server& server, Arguments& arguments) {
  server.engine().set_time_control(read_overtime(ClockKind::canadian, arguments));
  return {};
}

std::string named_time_settings(Server& server, Arguments& arguments) {
  const TimeControl control = read_named_control(arguments);
  if (!arguments.empty()) throw Refusal(Refusal::Kind::syntax, "too many numbers for that system");
  server.engine().set_time_control(control);
  return {};
}

std::string list_time_settings(Server& /*server*/, Arguments& /*arguments*/) {
  return "none absolute byoyomi canadian fischer fischer-capped";
}

std::string time_left(Server& server, Arguments& arguments) {
  const Color color = arguments.color();
  const double seconds = arguments.number("the time", -longest_time, longest_time);
  const int count = arguments.integer("the stones or periods", 0, largest_count);
  server.engine().set_time_left(color, seconds, count);
  return {};
}

}  // namespace

CommandGroup time_commands() {
  return {
      {"time_settings", 3, time_settings},
      {"time_left", 3, time_left},
      {"kgs-time_settings", 5, named_time_settings},
      {"kata-time_settings", 5, named_time_settings},
      {"kata-list_time_settings", 0, list_time_settings},
  };
}

}  // namespace fafnir::gtp
