#pragma once

#include "bench/match/statistics.h"
#include "engine/command_line.h"

// Reporting on games that have been played, which a match ends with too.

namespace fafnir::match {

std::vector<OptionHelp> merge_options();
std::optional<Sprt> read_sprt(const CommandLine& line);
std::string summary(const CommandLine& line, const Records& records);

/// `fafnir merge`.
void merge_matches(const CommandLine& line);

}  // namespace fafnir::match
