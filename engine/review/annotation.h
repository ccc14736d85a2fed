#pragma once

#include "engine/review/review.h"

namespace fafnir {

/// Writes the reviews of all the moves up to `last` into the tree: the chances for Sabaki's graph,
/// and at each fault a comment, a mark and the better line as a variation.
void annotate(sgf::Tree& tree, sgf::NodeId last, BoardSize size,
              std::span<const MoveReview> reviews);

/// Each side's worst moves, the worst first. Faults with a treasure or an egg are all there.
ByColor<std::vector<MoveReview>> worst_moves(std::span<const MoveReview> reviews);

}  // namespace fafnir
