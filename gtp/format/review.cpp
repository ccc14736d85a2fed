#include "gtp/format/review.h"

#include "gtp/format/json_values.h"

namespace fafnir::gtp {

Json review_json(std::span<const MoveReview> reviews, BoardSize size) {
  Json list = Json::array();
  for (const MoveReview& review : reviews) {
    const bool has_fault = review.fault != MoveReview::Fault::none;
    list.push_back({{"number", review.number},
                    {"color", to_string(review.color)},
                    {"move", to_string(review.move)},
                    {"win_rate", rounded(review.outcome.win)},
                    {"lead", rounded(review.outcome.lead(size))},
                    {"win_loss", rounded(review.win_loss)},
                    {"point_loss", review.point_loss ? Json(rounded(*review.point_loss)) : Json()},
                    {"best_line", moves_json(review.best_line)},
                    {"fault", has_fault ? Json(review.fault_name()) : Json()}});
  }
  return list;
}

}  // namespace fafnir::gtp
