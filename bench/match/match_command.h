#pragma once

#include <functional>
#include <string_view>

#include "engine/command_line.h"

namespace fafnir::match {

using Print = std::function<void(std::string_view)>;

std::vector<OptionHelp> match_options();
std::vector<OptionHelp> merge_options();

/// `fafnir match`. Progress goes to stderr, and the summary to `print`.
void run_match(const CommandLine& line, const Print& print);
/// `fafnir merge`.
void merge_matches(const CommandLine& line, const Print& print);

}  // namespace fafnir::match
