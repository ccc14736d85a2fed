#include "gtp/format/state.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/endgame/result.h"
#include "engine/story/story.h"
#include "gtp/format/json_text.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

using Json = nlohmann::ordered_json;

Json vertices(const Bitboard& points) {
  Json list = Json::array();
  for (const Point point : reading_order(points)) list.push_back(to_string(point));
  return list;
}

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
  return {{"name", session.notes().players[color]},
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

Json ending_of(GameSession& session) {
  const Game& game = session.game();
  const std::string& declared = session.notes().result;
  if (!game.is_over()) {
    return declared.empty() ? Json() : Json{{"by", "declaration"}, {"score", declared}};
  }
  const std::string score = result_of(game, session.scorer());
  if (game.position().winner()) {
    const std::string treasure = to_string(game.position().captured_treasure());
    return {{"by", "treasure"}, {"score", score}, {"treasure", treasure}};
  }
  const FinalScore counted = session.scorer().final_score(game);
  Json ending{{"by", "count"}, {"score", score}, {"dead", vertices(counted.status.dead)}};
  ending["declared"] = declared;
  for (const Color color : both_colors) {
    ending[to_string(color)] = {{"points", counted.count.points[color]},
                                {"bonus", color == white ? game.white_bonus() : 0},
                                {"territory", vertices(counted.count.territory[color])}};
  }
  return ending;
}

/// On the last move, and on any set-up since.
std::string comment_of(const GameSession& session) {
  const auto& turns = session.game().turns();
  std::size_t last_move = turns.size() - 1;
  while (last_move > 0 && !turns[last_move].is_move) --last_move;
  std::string text;
  for (const auto& [turn, comment] : session.notes().comments) {
    if (turn >= last_move) append_line(text, comment);
  }
  return text;
}

}  // namespace

std::string state_json(GameSession& session) {
  const Game& game = session.game();
  const Color mover = game.position().to_move();
  return json_text(Json{{"variant", game.spec().variant.name},
                        {"title", game.spec().variant.title},
                        {"width", game.layout().size.width},
                        {"height", game.layout().size.height},
                        {"rules", game.rules().name},
                        {"komi", game.komi()},
                        {"handicap", game.handicap()},
                        {"handicap_points", game.handicap_points()},
                        {"warnings", session.warnings()},
                        {"treasures", vertices(game.layout().treasures)},
                        {"black", side_of(session, black)},
                        {"white", side_of(session, white)},
                        {"to_move", to_string(mover)},
                        {"legal", vertices(game.legal_points(mover))},
                        {"moves", moves_of(game)},
                        {"dragons", game.layout().dragons ? dragons_of(session) : Json()},
                        {"story", tell_story(session.dragon_history())},
                        {"comment", comment_of(session)},
                        {"ending", ending_of(session)},
                        {"sgf", session.sgf()}});
}

}  // namespace fafnir::gtp
