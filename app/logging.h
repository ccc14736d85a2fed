#pragma once

#include "app/command_line.h"

namespace fafnir {

OptionGroup logging_options();
/// Sends spdlog's default logger to stderr or to the log file; left alone, it would use stdout.
void start_logging(const CommandLine& line);

}  // namespace fafnir
