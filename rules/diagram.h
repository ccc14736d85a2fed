#pragma once

#include <string>

#include "rules/position.h"

namespace fafnir {

/// The board with coordinates: X is Black, O White and * a treasure. A free nest is + if both
/// may hatch there, and x or o if only one may. The last stone is in brackets. Prisoners and eggs
/// follow below. There is no empty line, which would end a GTP reply.
std::string diagram(const Position& position);

}  // namespace fafnir
