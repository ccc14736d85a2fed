#include "bench/match/config.h"

#include <nlohmann/json.hpp>

#include "gtp/format/json_text.h"
#include "rules/notation.h"

namespace fafnir::match {

nlohmann::json describe(const MatchConfig& config) {
  const Layout layout = config.game.layout();
  const nlohmann::json terms_as_given{
      {"engines", config.commands},
      {"variant", config.game.variant.name},
      {"size", to_string(layout.size)},
      {"rules", config.game.rules.name},
      {"komi", config.game.komi(config.handicap)},
      {"handicap", config.handicap},
      {"treasures", to_string(layout.treasures)},
      {"nests", {to_string(layout.nests[black]), to_string(layout.nests[white])}},
      {"eggs", layout.eggs.values},
      {"opening_moves", config.opening_moves},
      {"seed", config.seed},
      {"time", config.time ? time_settings_to_string(*config.time) : ""}};
  // As it will read back from the file, should a command not be UTF-8.
  return nlohmann::json::parse(json_text(terms_as_given));
}

}  // namespace fafnir::match
