#pragma once

#include "engine/command_line.h"

namespace fafnir::selfplay {

std::vector<OptionHelp> selfplay_options();

/// `fafnir selfplay`. Progress goes to stderr. Returns a summary.
std::string run_selfplay(const CommandLine& line);

}  // namespace fafnir::selfplay
