#pragma once

#include <string>

#include "engine/story/dragon_history.h"
#include "rules/scoring.h"
#include "search/report.h"

// Drawings in GoGui's gfx language. Each replaces whatever was drawn before, so all of them show
// the treasures again. None has an empty line.

namespace fafnir::gtp {

/// Treasures, nests, the points open to the player to move, and the eggs left.
std::string board_graphics(const Game& game);
/// Ownership, the best move and the figures so far.
std::string live_graphics(const Game& game, const Report& report);
std::string ownership_graphics(const Game& game, const OwnerMap& owner_map);
std::string best_moves_graphics(const Game& game, const Report& report);
std::string variation_graphics(const Game& game, const Report& report);
std::string dead_stones_graphics(const Game& game, const StoneStatus& status);
std::string dragon_graphics(const Game& game, const std::vector<Dragon>& dragons);
/// Who takes each treasure in what share of the playouts, and the points that take one at once.
std::string treasure_graphics(const Game& game, const OwnerMap& owner_map);

}  // namespace fafnir::gtp
