#pragma once

#include "app/command_line.h"
#include "engine/game_session.h"

namespace fafnir {

/// Opens a file that a command line names. One that names no variant is of the command line's, or
/// else of the one in gogui-twogtp's comment.
void open_record(GameSession& session, const CommandLine& line, const std::string& path);

}  // namespace fafnir
