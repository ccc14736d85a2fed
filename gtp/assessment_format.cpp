#include "gtp/assessment_format.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "gtp/json_text.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double number) { return std::round(1000 * number) / 1000; }

std::string assessment(Table& table, const Json& move, double win_rate, const Json& lead,
                       std::int64_t playouts = 0) {
  const Survey& survey = table.judge().examine(table.game()).survey;
  Json ownership = Json::object();
  for (const Point point : reading_order(table.game().layout().open)) {
    ownership[to_string(point)] = rounded(survey.ownership(black, point));
  }
  return json_text(Json{{"move", move},
                        {"win_rate", rounded(win_rate)},
                        {"lead", lead},
                        {"playouts", playouts},
                        {"ownership", ownership}});
}

}  // namespace

std::string assessment_json(Table& table, const Report& report) {
  const Candidate& best = report.candidates.front();
  return assessment(table, to_string(best.move),
                    report.mover == black ? best.win_rate : 1 - best.win_rate,
                    rounded(margin_for(report.mover, best.score_lead)), report.playouts);
}

std::string assessment_json(Table& table) {
  if (const auto winner = table.game().position().winner()) {
    return assessment(table, {}, *winner == black ? 1 : 0, {});
  }
  const double margin = table.judge().verdict(table.game()).margin;
  return assessment(table, {}, Goal::of_count(table.game().layout().size, margin).win, margin);
}

}  // namespace fafnir::gtp
