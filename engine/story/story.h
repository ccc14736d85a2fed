#pragma once

#include <string>
#include <vector>

#include "engine/story/dragon_history.h"

namespace fafnir {

/// In one line.
std::string narrate(const Event& event);

/// The game so far, in order. A long game keeps only its greatest events.
std::vector<std::string> tell_story(const DragonHistory& dragon_history);

}  // namespace fafnir
