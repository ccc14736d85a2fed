#include "engine/endgame/result.h"

#include <fmt/format.h>

#include <cmath>

#include "rules/notation.h"

namespace fafnir {

std::string result_of(const Game& game, Scorer& scorer) {
  if (const auto winner = game.position().winner()) return *winner == black ? "B+R" : "W+R";
  return margin_to_string(scorer.final_score(game).margin);
}

std::string explain_result(const Game& game, Scorer& scorer) {
  if (const auto winner = game.position().winner()) {
    return fmt::format("{} wins by capturing the treasure {}.", player_name(*winner),
                       to_string(game.position().captured_treasure()));
  }
  const FinalScore score = scorer.final_score(game);
  const std::string outcome =
      score.margin == 0
          ? "The game is drawn"
          : fmt::format("{} wins by {:g}", player_name(score.margin > 0 ? black : white),
                        std::abs(score.margin));
  const Bitboard& unsettled = scorer.life_status(game).unsettled;
  const std::string doubt = unsettled.any() && game.rules().removes_dead_stones
                                ? " Unsettled: " + to_string(unsettled) + "."
                                : "";
  const std::string for_handicap =
      game.handicap_points() > 0 ? fmt::format(", {} for the handicap", game.handicap_points())
                                 : "";
  return fmt::format(
      "{} ({}): Black has {}, White {}{} and {:g} komi, by {} rules. Dead stones: {}.{}", outcome,
      margin_to_string(score.margin), score.count.points[black], score.count.points[white],
      for_handicap, game.komi(), game.rules().sgf_name,
      score.status.dead.any() ? to_string(score.status.dead) : "none", doubt);
}

}  // namespace fafnir
