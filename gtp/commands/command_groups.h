#pragma once

#include <vector>

#include "gtp/server.h"

// The command table, a file for each group.

namespace fafnir::gtp {

using CommandGroup = std::vector<CommandEntry>;

CommandGroup admin_commands();
CommandGroup game_commands();
CommandGroup query_commands();
CommandGroup time_commands();
CommandGroup variant_commands();
CommandGroup rules_commands();
CommandGroup analysis_commands();
CommandGroup gogui_commands();
CommandGroup page_commands();

}  // namespace fafnir::gtp
