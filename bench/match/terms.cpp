#include "bench/match/terms.h"

#include <nlohmann/json.hpp>

#include "rules/notation.h"

namespace fafnir::match {

nlohmann::json describe(const Terms& terms) {
  const Layout layout = terms.game.layout();
  return {{"version", format_version},
          {"engines", terms.commands},
          {"variant", terms.game.variant.name},
          {"size", to_string(layout.size)},
          {"rules", terms.game.rules.name},
          {"komi", terms.game.komi()},
          {"handicap", terms.handicap},
          {"treasures", to_string(layout.treasures)},
          {"nests", {to_string(layout.nests[black]), to_string(layout.nests[white])}},
          {"eggs", layout.eggs.values},
          {"opening_moves", terms.opening_moves},
          {"seed", terms.seed},
          {"time", terms.time ? to_string(*terms.time) : ""}};
}

}  // namespace fafnir::match
