#include "engine/selfplay/player.h"

#include <cmath>

#include "search/tactics/tactics.h"

namespace fafnir::selfplay {
namespace {

/// A game whose winner has been clear for some moves is finished with less thought. It is never
/// resigned, since the ownership at its end is half of what it teaches.
constexpr float clear_beyond = 0.97F;
constexpr int clear_moves_to_hurry = 4;
constexpr int evaluations_in_a_hurry = 6;
constexpr int hurried_moves_per_sample = 4;

/// The simple ko allows endless games.
bool is_too_long(const Game& game) {
  return game.move_count() > 2 * game.layout().size.area() + 20;
}

}  // namespace

std::vector<Sample> Player::play(Game& game, Random& random) {
  play_opening(game, random);
  std::vector<Sample> samples;
  for (int clear_moves = 0; !game.is_over() && !is_too_long(game);) {
    const bool hurries = clear_moves >= clear_moves_to_hurry;
    Question question = question_for(game);
    if (hurries) question.playouts = std::min(evaluations_, evaluations_in_a_hurry);
    const TrainingTarget target = search_.run(question, random);
    const Color mover = question.position.to_move();
    if (!hurries || random.below(hurried_moves_per_sample) == 0) {
      samples.push_back({Features(question.position, question.utility), mover, target});
    }
    clear_moves = std::max(target.win, 1 - target.win) > clear_beyond ? clear_moves + 1 : 0;
    game.play(mover, target.move);
  }
  const Result result = count(game);
  if (const Position& end = game.position(); end.passes() >= 2) {
    const Outcome own = result.outcome.for_player(end.to_move());
    samples.push_back(
        {Features(end, Utility::of(game)), end.to_move(), {{}, {}, own.win, own.margin}});
  }
  add_hindsight(samples, result);
  return samples;
}

/// A pass on a nearly empty board, or a stone in an own eye, would only waste a game.
Question Player::question_for(const Game& game) const {
  const Position& position = game.position();
  Question question(game, position.to_move());
  question.playouts = evaluations_;
  question.bar(own_eyes(position) - position.winning_points(black) -
               position.winning_points(white));
  if (4 * game.move_count() < game.layout().size.area() && question.allowed_points().any()) {
    question.bar(Move::pass());
  } else if (position.passes() > 0) {
    question.margin_after_pass = count(game).outcome.margin;
  }
  return question;
}

/// Half of the games start with a few careless moves, as games against people do.
void Player::play_opening(Game& game, Random& random) {
  const BoardSize size = game.layout().size;
  const int careless = random.below(2) == 0 ? 0 : 1 + random.below(1 + size.area() / 40);
  for (int move = 0; move < careless && !game.is_over(); ++move) {
    const Color mover = game.position().to_move();
    const Bitboard points = game.legal_points(mover) & Bitboard::whole(size, 1 + random.below(2));
    if (points.any()) game.play(mover, random.pick(reading_order(points)));
  }
}

/// After a treasure has fallen, playouts say whose the points would have been.
Player::Result Player::count(const Game& game) const {
  const Position& position = game.position();
  Result result{};
  if (const auto winner = position.winner()) {
    const Position before = game.turns().rbegin()[1].position;
    const OwnerMap owner_map = scorer_.quick_life_status(before).owner_map;
    double margin = Utility::of(game).score_offset(before);
    for (const Point point : game.layout().open) {
      margin += result.ownership[point] = owner_map.ownership(black, point);
    }
    result.outcome = Utility::of_treasure(*winner, static_cast<float>(margin));
    return result;
  }
  const auto [status, by_the_rules, margin] =
      FinalScore::of(game, scorer_.quick_life_status(position).status);
  const Count by_area = count_board(position, ScoringRule::area, status);
  for (const Color color : both_colors) {
    for (const Point point : by_area.territory[color] | (position.stones(color) - status.dead)) {
      result.ownership[point] = margin_for(color, 1.0F);
    }
  }
  result.outcome = Utility::of_count(game.layout().size, margin);
  return result;
}

/// The result of a game is a noisy target. So each forecast also becomes a moving average of those
/// that followed it, as in TD(lambda).
void Player::add_hindsight(std::vector<Sample>& samples, const Result& result) {
  Outcome later = result.outcome;
  for (std::size_t i = samples.size(); i-- > 0;) {
    Sample& sample = samples[i];
    const Outcome own = later.for_player(sample.mover);
    const float weight = 1 / std::sqrt(static_cast<float>(sample.features.size.area()));
    TrainingTarget& target = sample.target;
    target.win = std::lerp(own.win, target.win, weight);
    target.margin = std::lerp(own.margin, target.margin, weight);
    later = Outcome{target.win, target.margin, 0}.for_player(sample.mover);
    sample.outcome = result.outcome.for_player(sample.mover);
    sample.ownership = result.ownership;
    for (float& share : sample.ownership.values) share = margin_for(sample.mover, share);
  }
}

}  // namespace fafnir::selfplay
