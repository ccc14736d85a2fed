#pragma once

#include "app/command_line.h"
#include "engine/selfplay/runner.h"

namespace fafnir {

selfplay::Config read_selfplay_config(const CommandLine& line);

}  // namespace fafnir
