#pragma once

#include <string>

#include "engine/engine.h"

// JSON on one line. docs/gtp.md lists the fields.

namespace fafnir::gtp {

/// What a search has found.
std::string assessment_json(Engine& engine, const Report& report);
/// The same for a game that is over.
std::string assessment_json(GameSession& session);

}  // namespace fafnir::gtp
