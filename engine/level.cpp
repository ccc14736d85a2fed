#include "engine/level.h"

#include <algorithm>

#include "search/tactics/tactics.h"

namespace fafnir {
namespace {

struct Skill {
  int playouts;
  /// Of a hundred sensible moves.
  int moves_seen;
};

struct Ladder {
  std::array<Skill, Level::top - 1> skills;
  /// With fewer, chance would outweigh the pass policy.
  int playouts_to_end_a_game;
};

/// The network's choice among a few moves is a natural one, so the mistakes are those of people.
constexpr Ladder network_ladder{
    {{{1, 5}, {1, 11}, {1, 19}, {1, 31}, {1, 52}, {1, 82}, {3, 100}, {20, 100}, {150, 100}}}, 16};
constexpr Ladder playout_ladder{{{{16, 20},
                                  {32, 40},
                                  {64, 65},
                                  {100, 90},
                                  {200, 100},
                                  {400, 100},
                                  {800, 100},
                                  {2000, 100},
                                  {6000, 100}}},
                                256};

constexpr int first_level_to_read_deeply = 8;

/// Moves without a penalty and that throw no stones away.
Bitboard sensible_points(const Question& question) {
  Bitboard points = question.allowed_points() - own_eyes(question.position);
  for (const Point point : points) {
    if (question.penalty[point] > 0 || self_atari(question.position, point).any()) {
      points.remove(point);
    }
  }
  return points;
}

void overlook_moves(Question& question, int moves_seen, Random& random) {
  const Position& position = question.position;
  // Even a beginner sees a treasure that is about to fall.
  if (position.winning_points(black).any() || position.winning_points(white).any()) return;
  std::vector<Point> unseen = reading_order(sensible_points(question));
  const int sensible = static_cast<int>(unseen.size());
  // Rounded at random, so that levels differ even for a dragon with a handful of moves.
  const int to_see = 1 + (std::max(0, sensible - 1) * moves_seen + random.below(100)) / 100;
  if (to_see >= sensible) return;
  Bitboard seen;
  for (int i = 0; i < to_see; ++i) {
    const auto chosen = unseen.begin() + random.below(sensible - i);
    seen.add(*chosen);
    unseen.erase(chosen);
  }
  question.bar(position.playable() - seen);
}

}  // namespace

void Level::weaken(Question& question, EvaluatorKind evaluator, Random& random) const {
  if (is_top()) return;
  const Ladder& ladder = evaluator == EvaluatorKind::network ? network_ladder : playout_ladder;
  const Skill skill = ladder.skills[number_ - 1];
  const int playouts =
      std::max(skill.playouts, question.endgame ? ladder.playouts_to_end_a_game : 0);
  question.playouts = std::min<std::int64_t>(question.playouts, playouts);
  question.most_threads = 1;
  question.reads_deeply = number_ >= first_level_to_read_deeply;
  if (!question.allows(Move::pass())) overlook_moves(question, skill.moves_seen, random);
}

}  // namespace fafnir
