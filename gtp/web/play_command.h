#pragma once

#include <vector>

#include "engine/command_line.h"

namespace fafnir::web {

std::vector<OptionHelp> play_options();

/// `fafnir play`. It runs until the process is stopped.
void run_play(const CommandLine& line);

}  // namespace fafnir::web
