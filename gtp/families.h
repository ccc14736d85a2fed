#pragma once

#include <vector>

#include "gtp/server.h"

// The command table, a file for each family.

namespace fafnir::gtp {

using Family = std::vector<CommandEntry>;

Family admin_commands();
Family game_commands();
Family query_commands();
Family time_commands();
Family variant_commands();
Family rules_commands();
Family analysis_commands();
Family gogui_commands();
Family page_commands();

}  // namespace fafnir::gtp
