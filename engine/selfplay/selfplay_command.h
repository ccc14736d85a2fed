#pragma once

#include <functional>

#include "engine/command_line.h"

namespace fafnir::selfplay {

std::vector<OptionHelp> selfplay_options();

/// `fafnir selfplay`. Progress goes to stderr, and a summary to `print`.
void run_selfplay(const CommandLine& line, const std::function<void(std::string_view)>& print);

}  // namespace fafnir::selfplay
