#include "engine/selfplay/player.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "search/tactics/tactics.h"

namespace fafnir::selfplay {
namespace {

/// Playout cap randomisation: a policy needs a deep search, and a value needs many games. So only
/// some moves are searched deeply and recorded, and the rest are fast.
constexpr int percent_deep = 50;
constexpr int deep_to_fast = 6;
/// A game whose winner has been clear for some moves is finished with less thought. It is never
/// resigned, since the ownership at its end is half of what it teaches.
constexpr float clear_beyond = 0.97F;
constexpr int clear_moves_to_hurry = 4;
constexpr int percent_deep_in_a_hurry = 8;

/// The simple ko allows endless games.
bool goes_on(const Game& game) {
  return !game.is_over() && game.move_count() <= 2 * game.layout().size.area() + 20;
}

Sample sample_of(const Game& game, TrainingTarget target) {
  return {Features(game.position(), Utility::of(game)), game.position().to_move(),
          std::move(target)};
}

/// Who gets a point hangs on hundreds of later moves, so one game's answer is mostly noise. A
/// moving average of what the network went on to expect, which ends in that answer, teaches more.
void steady_ownership(std::vector<Sample>& samples, const Layout& layout) {
  const float share = 1 / std::sqrt(static_cast<float>(layout.size.area()));
  for (int i = static_cast<int>(samples.size()) - 2; i >= 0; --i) {
    const Sample& next = samples[i + 1];
    const float sign = next.mover == samples[i].mover ? 1 : -1;
    const float trust = next.target.policy.empty() ? 0 : share;
    for (const Point point : layout.open) {
      samples[i].ownership[point] =
          sign * std::lerp(next.ownership[point], next.target.ownership[point], trust);
    }
  }
}

/// The distance between the ownerships that the two players expect, each from their own side.
float swing_between(const PointMap<float>& one, const PointMap<float>& other,
                    const Layout& layout) {
  float squares = 0;
  for (const Point point : layout.open) {
    const float change = one[point] + other[point];
    squares += change * change;
  }
  return std::sqrt(squares);
}

/// Mostly near the last move, where it starts a fight, as people's mistakes do.
Move random_move(const Game& game, Random& random) {
  const Position& position = game.position();
  const Bitboard legal = game.legal_points(position.to_move()) - own_eyes(position);
  const Bitboard& open = game.layout().open;
  const Bitboard near = (Bitboard::of(position.last_move()).block() & open).block();
  const Bitboard liked =
      legal & (random.chance(60) ? near : Bitboard::whole(game.layout().size, 1));
  return legal.none() ? Move::pass() : random.pick(reading_order(liked.any() ? liked : legal));
}

}  // namespace

/// A pass on a nearly empty board, or a stone in an own eye, would only waste a game.
TrainingTarget Player::search(const Game& game, int evaluations, Random& random,
                              GumbelSearch::Noise noise) {
  const Position& position = game.position();
  Question question(game, position.to_move());
  question.playouts = evaluations;
  question.bar(own_eyes(position) - position.winning_points(black) -
               position.winning_points(white));
  if (4 * position.occupied().count() < game.layout().size.area() &&
      question.allowed_points().any()) {
    question.bar(Move::pass());
  } else if (position.passes() > 0 && evaluations > 1) {
    question.margin_after_pass = count(game).outcome.margin;
  }
  return search_.run(question, random, noise);
}

void Player::play_carelessly(Game& game, int percent_at_random, Random& random) {
  const bool at_random = random.chance(percent_at_random);
  game.play(game.position().to_move(),
            at_random ? random_move(game, random) : search(game, 1, random).move);
}

void Player::play_opening(Game& game, Random& random) {
  if (random.chance(30)) return;
  const int area = game.layout().size.area();
  const bool is_unsearched = evaluations_.on(game.layout().size) == 1;
  const bool is_short = is_unsearched || game.position().occupied().any() || random.chance(40);
  const int moves = 1 + random.below(1 + (is_short ? area / 30 : area / 2));
  const int percent_at_random = moves <= 1 + area / 30 ? 50 : random.below(10);
  while (game.move_count() < moves && goes_on(game))
    play_carelessly(game, percent_at_random, random);
  // Some moves before a treasure fell, the fight for it was at its height.
  if (game.is_over()) game.undo(std::min(game.move_count(), 6 + random.below(12)));
}

std::vector<Sample> Player::play(Game& game, Random& random,
                                 const std::function<void()>& redraw_komi) {
  const int deep = evaluations_.on(game.layout().size);
  if (deep == 1) return play_unsearched(game, random, redraw_komi);
  std::vector<Sample> samples;
  for (int clear_moves = 0; goes_on(game);) {
    const bool hurries = clear_moves >= clear_moves_to_hurry;
    const bool is_deep =
        samples.empty() || random.chance(hurries ? percent_deep_in_a_hurry : percent_deep);
    const int fast = std::max(2, deep / deep_to_fast / (hurries ? 2 : 1));
    const TrainingTarget target = is_deep ? search(game, deep, random)
                                          : search(game, fast, random, GumbelSearch::Noise::none);
    if (is_deep) samples.push_back(sample_of(game, target));
    const float win = target.outcome.win;
    clear_moves = std::max(win, 1 - win) > clear_beyond ? clear_moves + 1 : 0;
    game.play(game.position().to_move(), target.move);
  }
  const Result result = count(game);
  if (const Position& end = game.position(); end.passes() >= 2) {
    samples.push_back(sample_of(game, {{}, {}, result.outcome.for_player(end.to_move())}));
  }
  add_hindsight(samples, result);
  steady_ownership(samples, game.layout());
  return samples;
}

/// Most games are played nearly as well as the network can unsearched, since real games are.
std::vector<Player::Step> Player::play_out(Game& game, Random& random) {
  // A new network has no mind to change.
  constexpr float least_swing = 0.1F;
  const bool is_careful = random.chance(60);
  const int percent_at_random = is_careful ? 1 : random.below(12);
  std::vector<Step> steps;
  for (PointMap<float> before{}; goes_on(game);) {
    const bool is_greedy = is_careful && random.chance(70);
    const TrainingTarget target = search(
        game, 1, random, is_greedy ? GumbelSearch::Noise::none : GumbelSearch::Noise::gumbel);
    const Move move = random.chance(percent_at_random) ? random_move(game, random) : target.move;
    steps.push_back({move, least_swing});
    if (steps.size() > 1) {
      const float swing = swing_between(before, target.ownership, game.layout());
      for (Step& step : std::span(steps).last(2)) step.swing = std::max(step.swing, swing);
    }
    before = target.ownership;
    game.play(game.position().to_move(), move);
  }
  return steps;
}

/// Neighbouring positions teach much the same, and a label costs more than a move, so only some are
/// kept: mostly those where the network changes its mind about who owns what, as it errs there.
std::vector<Sample> Player::play_unsearched(Game& game, Random& random,
                                            const std::function<void()>& redraw_komi) {
  const std::vector<Step> steps = play_out(game, random);
  game.undo(static_cast<int>(steps.size()));
  const float wanted = static_cast<float>(game.layout().size.area()) / 10;
  float all_swings = 0;
  for (const Step& step : steps) all_swings += step.swing;
  std::vector<Sample> samples;
  std::vector<double> komis;
  for (const auto& [move, swing] : steps) {
    if (random.chance(std::min(50, 1 + static_cast<int>(100 * wanted * swing / all_swings)))) {
      if (random.chance(70)) redraw_komi();
      samples.push_back(sample_of(game, {}));
      komis.push_back(game.komi());
    }
    game.play(game.position().to_move(), move);
  }
  const Result result = count(game);
  add_hindsight(samples, result);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double margin = result.outcome.margin + game.komi() - komis[i];
    const Outcome blacks =
        game.position().winner() ? result.outcome : Utility::of_count(game.layout().size, margin);
    samples[i].outcome = samples[i].target.outcome = blacks.for_player(samples[i].mover);
  }
  return samples;
}

/// After a treasure has fallen, playouts say whose the points would have been.
Player::Result Player::count(const Game& game) const {
  const Position& position = game.position();
  Result result{};
  if (const auto winner = position.winner()) {
    const OwnerMap owner_map =
        scorer_.quick_life_status(game.turns().rbegin()[1].position).owner_map;
    for (const Point point : game.layout().open)
      result.ownership[point] = owner_map.ownership(black, point);
    result.ownership[position.captured_treasure()] = margin_for(*winner, 1.0F);
    result.outcome = Utility::of_treasure(*winner);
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
  for (auto sample = samples.rbegin(); sample != samples.rend(); ++sample) {
    const float share =
        std::min(0.5F, 2 / std::sqrt(static_cast<float>(sample->features.size.area())));
    later.move_towards(sample->target.outcome.for_player(sample->mover), share);
    sample->target.outcome = later.for_player(sample->mover);
    sample->outcome = result.outcome.for_player(sample->mover);
    sample->ownership = result.ownership;
    for (float& owner : sample->ownership.values) owner = margin_for(sample->mover, owner);
  }
}

}  // namespace fafnir::selfplay
