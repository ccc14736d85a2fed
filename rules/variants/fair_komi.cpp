#include "rules/variants/fair_komi.h"

#include <array>
#include <string_view>

namespace fafnir {
namespace {

struct Measured {
  std::string_view variant;
  int side;
  double by_territory;
};

/// docs/komi.md has the measurements.
constexpr std::array measured{
    Measured{"balaur", 9, 5.5},
    Measured{"balaur", 13, 3.5},
    Measured{"hoard", 9, 10.5},
    Measured{"hoard", 13, 10.5},
};

}  // namespace

std::optional<double> fair_komi(const Variant& variant, BoardSize size, ScoringRule scoring) {
  // By area, Black's stone counts when it has also played the last one.
  const double for_last_stone = scoring == ScoringRule::area ? 1 : 0;
  for (const Measured& game : measured) {
    if (game.variant == variant.name && size == BoardSize{game.side, game.side}) {
      return game.by_territory + for_last_stone;
    }
  }
  return std::nullopt;
}

}  // namespace fafnir
