#pragma once

#include "engine/game_record.h"
#include "gtp/format/json_values.h"

// A record, for a client that reads no SGF. docs/gtp.md lists the fields.

namespace fafnir::gtp {

/// The nodes of all its games in the order of the file, and the place of the game in hand.
Json tree_json(const GameRecord::Saved& saved);
/// Those on the node of the game in hand, without the crosses on the treasures.
Json marks_json(const GameRecord::Saved& saved, const Layout& layout);
/// What must be known before a file is opened: whether it names its variant, or hints at one.
Json inspection_json(std::string_view file);

}  // namespace fafnir::gtp
