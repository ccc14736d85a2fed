#pragma once

#include <string>

#include "engine/game_session.h"

// JSON on one line. docs/gtp.md lists the fields.

namespace fafnir::gtp {

/// All that there is to show of the game in hand.
std::string state_json(GameSession& session);

}  // namespace fafnir::gtp
