#include "gtp/format/assessment.h"

#include "gtp/format/json_text.h"
#include "gtp/format/json_values.h"

namespace fafnir::gtp {
namespace {

Json candidates_of(const Report& report, BoardSize size) {
  constexpr std::size_t most_listed = 5;
  Json list = Json::array();
  for (const Candidate& candidate : report.candidates) {
    // The figures of a move that was barely looked at mean nothing.
    const bool is_known = 20 * candidate.visits > report.candidates.front().visits;
    if (list.size() == most_listed || (!is_known && !list.empty())) break;
    const Outcome blacks = candidate.outcome.for_player(report.mover);
    list.push_back({{"move", to_string(candidate.move)},
                    {"win_rate", rounded(blacks.win)},
                    {"lead", rounded(blacks.lead(size))},
                    {"line", moves_json(candidate.variation)}});
  }
  return list;
}

Json ownership_of(GameSession& session) {
  const OwnerMap& owner_map = session.scorer().life_status(session.game()).owner_map;
  Json ownership = Json::object();
  for (const Point point : reading_order(session.game().layout().open)) {
    ownership[to_string(point)] = rounded(owner_map.ownership(black, point));
  }
  return ownership;
}

Json endings_of(const Outcome& blacks) {
  Json endings;
  for (const Color color : both_colors) {
    const Outcome own = blacks.for_player(color);
    endings[to_string(color)] = {{"treasure", rounded(own.treasure_win)},
                                 {"count", rounded(std::max(0.0F, own.win - own.treasure_win))}};
  }
  return endings;
}

/// The owner map is a mean over all leaves, the bad lines too. So it only shares the best move's
/// chance of a treasure out among the treasures.
Json fates_of(const Layout& layout, const Outcome& blacks, const OwnerMap& owner_map) {
  Json fates = Json::object();
  for (const Color color : both_colors) {
    constexpr float least_weight = 1e-6F;
    const auto weight = [&](Point at) { return owner_map.captured(color, at) + least_weight; };
    float total = 0;
    for (const Point treasure : layout.treasures) total += weight(treasure);
    for (const Point treasure : reading_order(layout.treasures)) {
      fates[to_string(treasure)][to_string(color)] =
          rounded(blacks.for_player(color).treasure_win * weight(treasure) / total);
    }
  }
  return fates;
}

Json assessment(GameSession& session, const Outcome& blacks, const OwnerMap& owner_map) {
  constexpr float least_chance_for_a_score = 0.01F;
  const Layout& layout = session.game().layout();
  const bool may_be_counted = blacks.count_chance() >= least_chance_for_a_score;
  return {{"move", nullptr},
          {"win_rate", rounded(blacks.win)},
          {"lead", rounded(blacks.lead(layout.size))},
          {"score", may_be_counted ? Json(rounded(blacks.counted_margin())) : Json()},
          {"wins_by", endings_of(blacks)},
          {"treasures", fates_of(layout, blacks, owner_map)},
          {"playouts", 0},
          {"candidates", Json::array()},
          {"ownership", ownership_of(session)}};
}

/// The treasure that is taken at the end of a line of play, if one is, as the only one to fall.
std::optional<OwnerMap> proven_fate(Position position, std::span<const Move> line) {
  for (const Move move : line) position.play(move);
  if (!position.winner()) return std::nullopt;
  Playout playout;
  playout.winner = position.winner();
  playout.final_area = position.stones();
  OwnerMap owner_map;
  owner_map.add(position.layout(), playout);
  return owner_map;
}

bool is_blind_to_treasures(const Engine& engine) {
  const Layout& layout = engine.game().layout();
  const Tower& tower = engine.options().search.network().tower_for(true, layout.dragons);
  return layout.treasures.any() && !tower.predicts_treasures() &&
         engine.options().evaluator_for(layout) == EvaluatorKind::network;
}

/// Such a network knows who wins but not how, so playouts say how often that is by a treasure.
void ask_playouts_how_it_ends(Json& json, const Kernels& kernels, const Position& root,
                              Outcome blacks) {
  constexpr int playouts = 256;
  const OwnerMap owner_map = playout_ownership(root, kernels, playouts, true);
  float share = 0;
  for (const Point treasure : root.layout().treasures)
    share += owner_map.captured(black, treasure) + owner_map.captured(white, treasure);
  share = std::min(share, 1.0F);
  blacks.treasure_win = std::max(blacks.treasure_win, share * blacks.win);
  blacks.treasure_loss = std::max(blacks.treasure_loss, share * (1 - blacks.win));
  json["wins_by"] = endings_of(blacks);
  json["treasures"] = fates_of(root.layout(), blacks, owner_map);
}

}  // namespace

std::string assessment_json(Engine& engine, const Report& report) {
  GameSession& session = engine.session();
  const Candidate& best = report.candidates.front();
  const Position root = session.game().position().with_turn(report.mover);
  const auto fate = best.proof != 0 ? proven_fate(root, best.variation) : std::nullopt;
  Json json =
      assessment(session, best.outcome.for_player(report.mover), fate.value_or(report.owner_map));
  if (best.proof == 0 && is_blind_to_treasures(engine))
    ask_playouts_how_it_ends(json, engine.kernels(), root, best.outcome.for_player(report.mover));
  json["move"] = to_string(best.move);
  json["candidates"] = candidates_of(report, root.layout().size);
  json["playouts"] = report.playouts;
  return json_text(json);
}

std::string assessment_json(GameSession& session) {
  const Game& game = session.game();
  if (const auto winner = game.position().winner()) {
    Json json =
        assessment(session, Utility::of_treasure(*winner), *proven_fate(game.position(), {}));
    json["lead"] = nullptr;
    return json_text(json);
  }
  const double margin = session.scorer().final_score(game).margin;
  return json_text(assessment(session, Utility::of_count(game.layout().size, margin), {}));
}

}  // namespace fafnir::gtp
