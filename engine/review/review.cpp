#include "engine/review/review.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rules/notation.h"

namespace fafnir {
namespace {

using Fault = MoveReview::Fault;

/// Smaller losses are mostly the noise of short searches.
constexpr float win_loss_of_a_mistake = 0.1F;
constexpr float point_loss_of_a_mistake = 5;
/// An egg never comes back, so less counts against a birth.
constexpr float share_for_a_birth = 0.5F;
constexpr float treasure_is_certain = 0.9F;
constexpr float treasure_is_open = 0.5F;

struct Appraisal {
  Color mover;
  /// Black's.
  Outcome outcome;
  std::vector<Move> best_line;
  Proof proof = 0;
};

Appraisal appraise(Engine& engine, const Game& game, Request request, Color mover) {
  if (const auto winner = game.position().winner())
    return {mover, Utility::of_treasure(*winner), {}};
  request.mover = mover;
  const Candidate best = engine.consider(game, request).candidates.front();
  return {mover, best.outcome.for_player(mover), best.variation, best.proof};
}

/// The outcomes are the mover's.
Fault fault_of(const MoveReview& review, const Position& position, const Outcome& before,
               const Outcome& after, Proof proof) {
  // A capture that was proven is missed even if the attack stays strong.
  const float missed_below = proof > 0 ? treasure_is_certain : treasure_is_open;
  if (before.treasure_win > treasure_is_certain && after.treasure_win < missed_below)
    return Fault::missed_treasure;
  if (after.treasure_loss > treasure_is_certain && before.treasure_loss < treasure_is_open)
    return Fault::allowed_treasure;
  const auto is_birth = [&](Move move) {
    return !move.is_pass() && position.is_birth(review.color, move.point());
  };
  if (is_birth(review.move) && !is_birth(review.best_line.front()) &&
      review.severity() >= share_for_a_birth)
    return Fault::wasted_egg;
  return review.severity() >= 1 ? Fault::mistake : Fault::none;
}

MoveReview compare(const Game& game, const Turn& turn, const Appraisal& before,
                   const Outcome& outcome) {
  MoveReview review{game.move_count() + 1, turn.mover(), turn.move(), outcome};
  review.best_line = before.best_line;
  if (review.best_line.empty() || review.best_line.front() == review.move) return review;
  const Outcome was = before.outcome.for_player(review.color);
  const Outcome now = outcome.for_player(review.color);
  review.win_loss = std::max(0.0F, was.win - now.win);
  if (std::min(was.count_chance(), now.count_chance()) > 0.5F) {
    review.point_loss = std::max(0.0F, was.counted_margin() - now.counted_margin());
  }
  review.fault = fault_of(review, game.position(), was, now, before.proof);
  return review;
}

}  // namespace

float MoveReview::severity() const {
  return std::max(win_loss / win_loss_of_a_mistake,
                  point_loss.value_or(0) / point_loss_of_a_mistake);
}

std::string_view MoveReview::fault_name() const {
  constexpr std::array names{"", "mistake", "wasted an egg", "missed a treasure",
                             "allowed a treasure"};
  return names[static_cast<std::size_t>(fault)];
}

std::string MoveReview::explanation() const {
  constexpr std::size_t moves_told = 6;
  std::string text = fmt::format("Costs {:.0f}%", 100 * win_loss);
  if (point_loss) text += fmt::format(" and {:.1f} points", *point_loss);
  text += ". Better:";
  for (const Move next : std::span(best_line).first(std::min(moves_told, best_line.size())))
    text += ' ' + to_string(next);
  return text + '.';
}

/// Backwards, since a game can be undone through its set-ups.
std::vector<MoveReview> review_moves(Engine& engine, Game game, int moves, const Request& request,
                                     const std::function<void()>& on_move) {
  std::vector<MoveReview> reviews;
  std::optional<Appraisal> after;
  while (std::ssize(reviews) < moves && game.move_count() > 0) {
    const Turn turn =
        *std::find_if(game.turns().rbegin(), game.turns().rend(), std::mem_fn(&Turn::is_move));
    if (!after || after->mover == turn.mover())
      after = appraise(engine, game, request, opponent(turn.mover()));
    game.undo();
    Appraisal before = appraise(engine, game, request, turn.mover());
    reviews.push_back(compare(game, turn, before, after->outcome));
    after = std::move(before);
    on_move();
  }
  std::ranges::reverse(reviews);
  return reviews;
}

}  // namespace fafnir
