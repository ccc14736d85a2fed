#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "rules/point.h"

namespace fafnir::selfplay {

/// How many a move gets if it is recorded. A small board affords more, and needs them before a
/// search finds anything that the network does not know.
struct Evaluations {
  using BySize = std::vector<std::pair<BoardSize, int>>;

  int usual = 32;
  BySize by_size = {};

  int on(BoardSize size) const;
};

/// Such as "9:96,13:56".
Evaluations::BySize parse_evaluations_by_size(std::string_view text);

}  // namespace fafnir::selfplay
