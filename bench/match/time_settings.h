#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/time/clock.h"

// A match's clock has what GTP's `time_settings` can say: whole seconds, absolute or Canadian.

namespace fafnir::match {

/// "MAIN", or "MAIN+PERIOD/STONES".
TimeControl parse_time_settings(std::string_view text);
std::string time_settings_to_string(const TimeControl& control);

/// The last two arguments of `time_left`. Nothing in the last second of the main time or of a
/// period, when whole seconds would say that no time is left.
std::optional<std::string> time_left_of(const Clock& clock);

}  // namespace fafnir::match
