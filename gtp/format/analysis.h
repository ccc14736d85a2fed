#pragma once

#include <limits>
#include <string>

#include "search/report.h"

namespace fafnir::gtp {

enum class Dialect { leela_zero, katago };

struct AnalysisFormat {
  Dialect dialect;
  /// Moves without visits are listed only to make up this number.
  int min_moves = 1;
  int max_moves = std::numeric_limits<int>::max();
  bool ownership = false;
  bool root_info = false;
};

/// One line of `lz-analyze` or `kata-analyze`, from the mover's side; empty if there is no move.
std::string analysis_line(const Report& report, BoardSize size, const AnalysisFormat& format);

}  // namespace fafnir::gtp
