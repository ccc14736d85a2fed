#include "engine/judge.h"

#include "rules/life.h"

namespace fafnir {
namespace {

constexpr int playouts_for_glance = 128;

/// A chain is dead if its points go to the enemy more often than they stay.
constexpr float dead_below = 0;
constexpr float seki_above = 0.4F;
constexpr float doubtful_below = 0.9F;

/// Fewer on a large board, where the verdict would hold up a move or the end of an analysis.
int playouts_for_verdict(BoardSize size) { return size.is_large() ? 512 : 1024; }

Bitboard dead_stones(const Position& position, const Survey& survey) {
  const ByColor<SafeArea> safe{
      {unconditional_life(position, black), unconditional_life(position, white)}};
  Bitboard dead;
  for (const Color color : both_colors) {
    for (const Bitboard& chain : components(position.stones(color) - safe[color].stones)) {
      if (chain.meets(safe[opponent(color)].eyes) ||
          survey.mean_ownership(color, chain) < dead_below) {
        dead |= chain;
      }
    }
  }
  return dead;
}

/// An unfilled dame gets filled in every playout. The shared liberties of a seki do not.
Bitboard seki_stones(const Position& position, const Survey& survey, const Bitboard& dead) {
  Bitboard shared;
  for (const Point point : position.empty()) {
    if (survey.shared(point) > seki_above) shared.add(point);
  }
  return flood(shared.adjacent(), position.stones(black) - dead) |
         flood(shared.adjacent(), position.stones(white) - dead);
}

Bitboard doubtful_stones(const Position& position, const Survey& survey) {
  Bitboard doubtful;
  for (const Color color : both_colors) {
    for (const Point point : position.stones(color)) {
      if (survey.ownership(color, point) < doubtful_below) doubtful.add(point);
    }
  }
  return doubtful;
}

/// Reading overrules the playouts, unless a wall round the seki is itself dead.
void read_sekis(const Position& position, Judgement& judgement) {
  judgement.sekis = find_sekis(position, judgement.doubtful);
  StoneStatus& status = judgement.status;
  Bitboard zones;
  for (const Seki& seki : judgement.sekis) zones |= seki.zone;
  std::erase_if(judgement.sekis,
                [&](const Seki& seki) { return seki.zone.adjacent().meets(status.dead - zones); });
  for (const Seki& seki : judgement.sekis) {
    status.dead -= seki.zone;
    status.seki |= seki.zone & position.occupied();
  }
}

Judgement judge_with(const Position& position, const Kernels& kernels, int playouts) {
  Judgement judgement{{}, survey(position, kernels, playouts, false)};
  // A captured treasure ends the game with every stone where it stands.
  if (position.winner()) return judgement;
  judgement.status.dead = dead_stones(position, judgement.survey);
  judgement.status.seki = seki_stones(position, judgement.survey, judgement.status.dead);
  judgement.doubtful = doubtful_stones(position, judgement.survey);
  read_sekis(position, judgement);
  return judgement;
}

}  // namespace

Verdict Verdict::of(const Game& game, StoneStatus status) {
  if (!game.rules().removes_dead_stones) status.dead = {};
  const Count count = count_board(game.position(), game.rules().counting, status);
  return {status, count, count.black_margin() - game.white_bonus()};
}

Judgement Judge::glance(const Position& position) const {
  return judge_with(position, kernels_, playouts_for_glance);
}

const Judgement& Judge::examine(const Game& game) {
  const Position& position = game.position();
  const Examined asked{
      game.layout(), position.stones(), {{position.eggs(black), position.eggs(white)}}};
  if (examined_ != asked) {
    judgement_ = judge_with(position, kernels_, playouts_for_verdict(game.layout().size));
    examined_ = asked;
  }
  return judgement_;
}

}  // namespace fafnir
