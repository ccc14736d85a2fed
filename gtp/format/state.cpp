#include "gtp/format/state.h"

#include <algorithm>

#include "engine/endgame/result.h"
#include "engine/story/story.h"
#include "gtp/format/json_text.h"
#include "gtp/format/record.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/variants/star_points.h"

namespace fafnir::gtp {
namespace {

/// Each link once. A weak one is left out where a third stone joins its ends along the lines.
Json links_of(const Bitboard& stones) {
  Json links = Json::array();
  Bitboard later = stones;
  for (const Point from : reading_order(stones)) {
    later.remove(from);
    const Bitboard beside = Bitboard{from}.adjacent() & stones;
    for (const Point to : reading_order(linked_to({from}) & later)) {
      if (!beside.meets(Bitboard{to}.adjacent())) {
        links.push_back(Json::array({to_string(from), to_string(to)}));
      }
    }
  }
  return links;
}

Point newest_stone(const Game& game, const Bitboard& stones) {
  const auto newest = std::find_if(
      game.turns().rbegin(), game.turns().rend(),
      [&](const Turn& turn) { return turn.is_move && stones.meets(Bitboard::of(turn.move())); });
  return newest == game.turns().rend() ? stones.first() : newest->move().point();
}

Json dragons_of(const GameSession& session) {
  Json list = Json::array();
  for (const Dragon& dragon : session.dragon_history().dragons()) {
    list.push_back({{"name", dragon.name},
                    {"color", to_string(dragon.color)},
                    {"stones", vertices(dragon.stones)},
                    {"head", to_string(newest_stone(session.game(), dragon.stones))},
                    {"links", links_of(dragon.stones)}});
  }
  return list;
}

Bitboard treasures_threatened_by(const Position& position, Color color) {
  Bitboard threatened;
  if (position.winner()) return threatened;
  for (const Point gap : position.winning_points(color)) {
    threatened |= position.layout().treasures_surrounded_by(position.stones(color) | Bitboard{gap});
  }
  return threatened;
}

Json side_of(const GameSession& session, Color color) {
  const Position& position = session.game().position();
  return {{"name", session.record().notes().players[color]},
          {"stones", vertices(position.stones(color))},
          {"prisoners", position.prisoners(color)},
          {"eggs", position.eggs(color)},
          {"nests", vertices(position.layout().nests[color] & position.layout().open)},
          {"threatens", vertices(treasures_threatened_by(position, color))}};
}

Json moves_of(const Game& game) {
  Json list = Json::array();
  for (const Turn& turn : game.turns()) {
    if (!turn.is_move) continue;
    list.push_back({{"color", to_string(turn.mover())}, {"vertex", to_string(turn.move())}});
  }
  return list;
}

/// A side's points, as a beginner would add them up.
Json tally_of(const Game& game, const FinalScore& score, Color color) {
  const Position& position = game.position();
  const bool by_area = game.rules().scoring == ScoringRule::area;
  const int dead_enemies = (position.stones(opponent(color)) & score.status.dead).count();
  return {{"points", score.count.points[color]},
          {"bonus", color == white ? game.white_bonus() : 0},
          {"territory", vertices(score.count.territory[color])},
          {"stones", by_area ? Json((position.stones(color) - score.status.dead).count()) : Json()},
          {"prisoners", by_area ? Json() : Json(position.prisoners(color) + dead_enemies)}};
}

Json ending_of(GameSession& session) {
  const Game& game = session.game();
  const std::string declared = session.record().declared_result(game);
  if (!game.is_over()) {
    return declared.empty() ? Json() : Json{{"by", "declaration"}, {"score", declared}};
  }
  if (game.position().winner()) {
    return {{"by", "treasure"},
            {"score", result_of(game, session.scorer())},
            {"treasure", to_string(game.position().captured_treasure())}};
  }
  const FinalScore score = session.agreed_score();
  const bool is_judged = game.rules().removes_dead_stones && !session.record().agreed_dead(game);
  return {{"by", "count"},
          {"score", margin_to_string(score.margin)},
          {"dead", vertices(score.status.dead)},
          {"unsettled",
           vertices(is_judged ? session.scorer().life_status(game).unsettled : Bitboard{})},
          {"declared", declared},
          {"black", tally_of(game, score, black)},
          {"white", tally_of(game, score, white)}};
}

/// What a client needs to offer this game again, or one like it.
Json setup_of(const Game& game) {
  GameSpec usual = game.spec();
  usual.agreed_komi.reset();
  Json handicaps = Json::array();
  for (int stones = 2; stones <= most_fixed_handicap_stones(usual.size); ++stones) {
    try {
      fixed_handicap(game.layout(), stones);
      handicaps.push_back(stones);
    } catch (const Refusal&) {
      continue;
    }
  }
  usual.prefer_standard();
  return {{"usual_komi", usual.komi(game.handicap())},
          {"usual_rules", usual.variant.default_rules},
          {"handicaps", handicaps},
          {"has_own_treasures", usual.custom_treasures || usual.random_layout},
          {"has_own_nests", usual.custom_nests[black] || usual.custom_nests[white]},
          {"eggs", {{"black", game.layout().eggs[black]}, {"white", game.layout().eggs[white]}}}};
}

Json whole_story(const DragonHistory& history) {
  Json lines = Json::array();
  for (const Event& event : history.events()) lines.push_back(narrate(event));
  return lines;
}

void add_record(Json& state, GameSession& session) {
  const GameRecord::Saved saved = session.saved();
  state["tree"] = tree_json(saved);
  state["marks"] = marks_json(saved, session.game().layout());
  state["sgf"] = sgf::to_text(saved.tree);
}

}  // namespace

std::string state_json(GameSession& session) {
  const Game& game = session.game();
  const Color mover = game.position().to_move();
  Json state{{"variant", game.spec().variant.name},
             {"title", game.spec().variant.title},
             {"width", game.layout().size.width},
             {"height", game.layout().size.height},
             {"rules", game.rules().name},
             {"komi", game.komi()},
             {"handicap", game.handicap()},
             {"handicap_points", game.handicap_points()},
             {"warnings", session.warnings()},
             {"setup", setup_of(game)},
             {"treasures", vertices(game.layout().treasures)},
             {"black", side_of(session, black)},
             {"white", side_of(session, white)},
             {"to_move", to_string(mover)},
             {"legal", vertices(game.legal_points(mover))},
             {"dragons", game.layout().dragons ? dragons_of(session) : Json()},
             {"story", tell_story(session.dragon_history())},
             {"comment", session.record().comment(game, session.dragon_history())},
             {"ending", ending_of(session)}};
  // The long parts go in one at a time, as a list of them would be copied.
  add_record(state, session);
  state["moves"] = moves_of(game);
  state["events"] = whole_story(session.dragon_history());
  return json_text(state);
}

}  // namespace fafnir::gtp
