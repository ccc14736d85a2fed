#pragma once

#include <string>
#include <vector>

#include "engine/chronicle.h"

namespace fafnir {

/// One line for each event.
std::vector<std::string> narrate(const Chapter& chapter);

/// The game so far, in order. A long game keeps only its greatest events.
std::vector<std::string> tell_story(const Chronicle& chronicle);

}  // namespace fafnir
