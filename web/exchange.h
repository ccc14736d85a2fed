#pragma once

#include <functional>
#include <string_view>

#include "engine/options.h"

namespace fafnir::web {

/// False once the client has gone.
using Writer = std::function<bool(std::string_view text)>;

/// Has a fresh engine answer lines of GTP, up to the first that fails. Each reply is a line of
/// JSON. A search sends empty lines, and so finds out when nobody waits for it any more.
void exchange(const Options& options, std::string_view commands, const Writer& write);

}  // namespace fafnir::web
