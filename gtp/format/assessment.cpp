#include "gtp/format/assessment.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "gtp/format/json_text.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double number) { return std::round(1000 * number) / 1000; }

std::string assessment(GameSession& session, const Json& move, double win_rate, const Json& lead,
                       std::int64_t playouts = 0) {
  const OwnerMap& owner_map = session.scorer().life_status(session.game()).owner_map;
  Json ownership = Json::object();
  for (const Point point : reading_order(session.game().layout().open)) {
    ownership[to_string(point)] = rounded(owner_map.ownership(black, point));
  }
  return json_text(Json{{"move", move},
                        {"win_rate", rounded(win_rate)},
                        {"lead", lead},
                        {"playouts", playouts},
                        {"ownership", ownership}});
}

}  // namespace

std::string assessment_json(GameSession& session, const Report& report) {
  const Candidate& best = report.candidates.front();
  return assessment(session, to_string(best.move),
                    report.mover == black ? best.win_rate : 1 - best.win_rate,
                    rounded(margin_for(report.mover, best.score_lead)), report.playouts);
}

std::string assessment_json(GameSession& session) {
  if (const auto winner = session.game().position().winner()) {
    return assessment(session, {}, *winner == black ? 1 : 0, {});
  }
  const double margin = session.scorer().final_score(session.game()).margin;
  return assessment(session, {}, Utility::of_count(session.game().layout().size, margin).win,
                    margin);
}

}  // namespace fafnir::gtp
