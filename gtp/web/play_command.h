#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "engine/command_line.h"

namespace fafnir::web {

std::vector<OptionHelp> play_options();

/// `fafnir play`. It runs until the process is stopped.
void run_play(const CommandLine& line, const std::function<void(std::string_view)>& print);

}  // namespace fafnir::web
