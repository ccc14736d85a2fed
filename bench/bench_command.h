#pragma once

#include "engine/command_line.h"

namespace fafnir::bench {

std::vector<OptionHelp> bench_options();

/// `fafnir bench`. The table goes to stdout row by row, as each is measured.
void run_bench(const CommandLine& line);

}  // namespace fafnir::bench
