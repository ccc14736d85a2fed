#pragma once

#include "engine/command_line.h"

namespace fafnir {

/// Sends spdlog's default logger to stderr or to the log file; left alone, it would use stdout.
void start_logging(const CommandLine& line);

}  // namespace fafnir
