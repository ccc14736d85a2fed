#pragma once

#include <optional>

#include "rules/game_spec.h"
#include "rules/sgf/tree.h"

namespace fafnir::sgf {

/// gogui-twogtp knows no variants, but puts the engines' commands into the root's comment. This is
/// the game that the first with a `--variant` asks for.
std::optional<GameSpec> game_in_twogtps_comment(const Node& root);

}  // namespace fafnir::sgf
