#pragma once

#include <string>

#include "engine/table.h"

// JSON on one line. docs/gtp.md lists the fields.

namespace fafnir::gtp {

/// All that there is to show of the game in hand.
std::string state_json(Table& table);

}  // namespace fafnir::gtp
