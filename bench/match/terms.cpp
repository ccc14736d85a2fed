#include "bench/match/terms.h"

#include <nlohmann/json.hpp>

#include "gtp/json_text.h"
#include "rules/notation.h"

namespace fafnir::match {

nlohmann::json describe(const Terms& terms) {
  const Layout layout = terms.game.layout();
  const nlohmann::json terms_as_given{
      {"engines", terms.commands},
      {"variant", terms.game.variant.name},
      {"size", to_string(layout.size)},
      {"rules", terms.game.rules.name},
      {"komi", terms.game.komi(terms.handicap)},
      {"handicap", terms.handicap},
      {"treasures", to_string(layout.treasures)},
      {"nests", {to_string(layout.nests[black]), to_string(layout.nests[white])}},
      {"eggs", layout.eggs.values},
      {"opening_moves", terms.opening_moves},
      {"seed", terms.seed},
      {"time", terms.time ? time_settings_to_string(*terms.time) : ""}};
  // As it will read back from the file, should a command not be UTF-8.
  return nlohmann::json::parse(json_text(terms_as_given));
}

}  // namespace fafnir::match
