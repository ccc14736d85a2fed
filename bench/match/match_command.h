#pragma once

#include "engine/command_line.h"

namespace fafnir::match {

std::vector<OptionHelp> match_options();

/// `fafnir match`. Progress goes to stderr, and the summary to stdout.
void run_match(const CommandLine& line);

}  // namespace fafnir::match
