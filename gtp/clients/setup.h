#pragma once

#include <string>
#include <string_view>

#include "engine/options.h"

namespace fafnir::gtp {

/// Options by name, as on a command line. A switch has an empty value.
using OptionValues = std::map<std::string, std::string>;

/// What to paste into "gogui" or "sabaki" so that it runs `program` with `values`, which say what
/// `options` hold.
std::string client_setup(std::string_view client, const std::string& program,
                         const OptionValues& values, const Options& options);

}  // namespace fafnir::gtp
