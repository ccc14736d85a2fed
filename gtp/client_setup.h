#pragma once

#include <string>
#include <string_view>

#include "engine/options.h"

namespace fafnir::gtp {

/// What to paste into "gogui" or "sabaki" so that it runs `program` with the options of `line`.
std::string client_setup(std::string_view client, const std::string& program,
                         const CommandLine& line);

}  // namespace fafnir::gtp
