#include "search/utility.h"

#include <cmath>

#include "rules/scoring.h"

namespace fafnir {
namespace {

/// Winning comes first. But with that alone, all moves look alike once the game is decided.
constexpr float share_of_score = 0.2F;

}  // namespace

void Outcome::move_towards(const Outcome& other, float share) {
  for (const auto field : {&Outcome::win, &Outcome::margin, &Outcome::utility,
                           &Outcome::treasure_win, &Outcome::treasure_loss}) {
    this->*field += share * (other.*field - this->*field);
  }
}

Outcome Utility::of_treasure(Color winner) { return Outcome{1, 0, 1, 1, 0}.for_player(winner); }

Outcome Utility::of_count(BoardSize size, double margin) {
  return of_forecast(size, margin == 0 ? 0.5F : static_cast<float>(margin > 0), margin);
}

Outcome Utility::of_forecast(BoardSize size, float win, double margin) {
  const auto thirds = static_cast<float>(3 * margin / size.area());
  const float score = 0.5F + 0.5F * thirds / std::sqrt(1 + thirds * thirds);
  return {win, static_cast<float>(margin), win + share_of_score * (score - win)};
}

double Utility::margin_as_it_stands(const Position& position) const {
  return count_board(position, rules.scoring).black_margin() - white_bonus;
}

/// A playout fills in territory, which the players would not: only their stones cost a point.
double Utility::score_offset(const Position& position) const {
  return (rules.scoring == ScoringRule::territory ? territory_adjustment(position) : 0) -
         white_bonus;
}

Outcome Utility::of_playout(const Playout& playout) const {
  if (playout.winner) return of_treasure(*playout.winner);
  return of_count(playout.start->layout().size, playout.area_margin + score_offset(*playout.start));
}

}  // namespace fafnir
