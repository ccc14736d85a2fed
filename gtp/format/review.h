#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/review/review.h"

namespace fafnir::gtp {

/// docs/review.md lists the fields.
nlohmann::ordered_json review_json(std::span<const MoveReview> reviews, BoardSize size);

}  // namespace fafnir::gtp
