#pragma once

#include <functional>
#include <string_view>

#include "engine/command_line.h"

namespace fafnir::bench {

std::vector<OptionHelp> bench_options();

/// `fafnir bench`. The table goes to `print` row by row, as each is measured.
void run_bench(const CommandLine& line, const std::function<void(std::string_view)>& print);

}  // namespace fafnir::bench
