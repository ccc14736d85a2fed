#include "engine/endgame/scorer.h"

#include <cmath>

#include "engine/endgame/rulings.h"
#include "rules/life.h"
#include "search/network/inference.h"

namespace fafnir {
namespace {

/// A chain is dead if its points go to the enemy more often than they stay.
constexpr float dead_below = 0;
constexpr float seki_above = 0.4F;
constexpr float doubtful_below = 0.9F;

int playouts_for_quick_status(BoardSize size) { return size.is_large() ? 64 : 128; }
/// Fewer on a large board, where the answer would hold up a move or the end of an analysis.
int playouts_for_final_score(BoardSize size) { return size.is_large() ? 512 : 1024; }

OwnerMap network_ownership(const Position& position, const Kernels& kernels) {
  constexpr int looks = 4;
  const Utility utility{parse_rule_set("japanese"), 0};
  Inference inference(*Network::built_in(), kernels.network);
  OwnerMap owner_map;
  for (int look = 0; look < looks; ++look) {
    const Position seen = position.of_stones_alone().with_turn(both_colors[look % 2]);
    const NetworkOutput& output = inference.evaluate(Features(seen, utility), 2 * look + look / 2);
    owner_map.add(position.layout(), seen.to_move(), output);
  }
  return owner_map;
}

/// Playouts let loose stones live or die by luck, and kill groups that need a few good moves. The
/// network knows such shapes, but misjudges groups that sprawl over a large board.
struct Forecast {
  const Position& position;
  const OwnerMap& by_playouts;
  std::optional<OwnerMap> by_network;

  /// A stone or two, and no part of a group that playouts find dead.
  bool is_detail(Color color, const Bitboard& chain) const {
    if (chain.count() > 2) return false;
    const Bitboard friends = flood(chain.block(), position.stones(color) - chain);
    return friends.count() <= 2 || by_playouts.mean_ownership(color, friends) > dead_below;
  }

  float mean_ownership(Color color, const Bitboard& chain) const {
    const float played = by_playouts.mean_ownership(color, chain);
    if (!by_network) return played;
    const float for_a_group = position.layout().size.is_large() ? 0 : 0.5F;
    const float share = is_detail(color, chain) ? 0.75F : for_a_group;
    return played + share * (by_network->mean_ownership(color, chain) - played);
  }
};

Bitboard dead_stones(const Position& position, const Forecast& forecast) {
  const ByColor<SafeArea> safe{
      {unconditional_life(position, black), unconditional_life(position, white)}};
  Bitboard dead;
  for (const Color color : both_colors) {
    for (const Bitboard& chain : components(position.stones(color) - safe[color].stones)) {
      if (chain.meets(safe[opponent(color)].eyes) ||
          forecast.mean_ownership(color, chain) < dead_below) {
        dead |= chain;
      }
    }
  }
  return dead;
}

/// An unfilled dame gets filled in every playout. The shared liberties of a seki do not.
Bitboard seki_stones(const Position& position, const OwnerMap& owner_map, const Bitboard& dead) {
  Bitboard shared;
  for (const Point point : position.empty()) {
    if (owner_map.shared(point) > seki_above) shared.add(point);
  }
  return flood(shared.adjacent(), position.stones(black) - dead) |
         flood(shared.adjacent(), position.stones(white) - dead);
}

Bitboard doubtful_stones(const Position& position, const OwnerMap& owner_map) {
  Bitboard doubtful;
  for (const Color color : both_colors) {
    for (const Point point : position.stones(color)) {
      if (owner_map.ownership(color, point) < doubtful_below) doubtful.add(point);
    }
  }
  return doubtful;
}

Bitboard unsettled_stones(const Position& position, const Forecast& forecast,
                          const Bitboard& seki) {
  constexpr float settled_beyond = 0.5F;
  Bitboard unsettled;
  for (const Color color : both_colors) {
    for (const Bitboard& chain : components(position.stones(color) - seki)) {
      if (std::abs(forecast.mean_ownership(color, chain)) < settled_beyond) unsettled |= chain;
    }
  }
  return unsettled;
}

/// Reading overrules the playouts, unless a wall round the seki is itself dead.
void read_sekis(const Position& position, LifeStatus& life) {
  life.sekis = find_sekis(position, life.doubtful);
  StoneStatus& status = life.status;
  Bitboard zones;
  for (const Seki& seki : life.sekis) zones |= seki.zone;
  std::erase_if(life.sekis,
                [&](const Seki& seki) { return seki.zone.adjacent().meets(status.dead - zones); });
  for (const Seki& seki : life.sekis) {
    status.dead -= seki.zone;
    status.seki |= seki.zone & position.occupied();
  }
}

void apply_bent_four(const Position& position, LifeStatus& life) {
  const Bitboard lost = lost_to_bent_four(position, life.status);
  const Bitboard captors = lost.adjacent() & position.occupied();
  Bitboard settled = lost;
  for (const Point stone : captors) settled |= position.chain_at(stone);
  life.status.dead = (life.status.dead - settled) | lost;
  life.status.seki -= settled;
  life.unsettled -= settled;
  std::erase_if(life.sekis, [&](const Seki& seki) { return seki.zone.meets(lost); });
}

LifeStatus life_status_by(const Position& position, const Kernels& kernels, int playouts,
                          bool asks_network) {
  LifeStatus life{{}, playout_ownership(position, kernels, playouts, false)};
  // A captured treasure ends the game with every stone where it stands.
  if (position.winner()) return life;
  Forecast forecast{position, life.owner_map, std::nullopt};
  if (asks_network && Network::is_trained_for(position.layout().size)) {
    forecast.by_network = network_ownership(position, kernels);
  }
  life.status.dead = dead_stones(position, forecast);
  life.status.seki = seki_stones(position, life.owner_map, life.status.dead);
  life.doubtful = doubtful_stones(position, life.owner_map);
  read_sekis(position, life);
  const Bitboard in_double_ko = double_ko_sekis(position);
  life.status.dead -= in_double_ko;
  life.status.seki |= in_double_ko;
  life.unsettled = unsettled_stones(position, forecast, life.status.seki);
  return life;
}

}  // namespace

FinalScore FinalScore::of(const Game& game, StoneStatus status) {
  if (!game.rules().removes_dead_stones) status.dead = {};
  Count count = count_board(game.position(), game.rules().scoring, status);
  if (game.rules().scoring == ScoringRule::territory) {
    const Bitboard forced = forced_connections(game.position(), status, count.territory);
    for (const Color color : both_colors) {
      count.points[color] -= (count.territory[color] & forced).count();
      count.territory[color] -= forced;
    }
  }
  return {status, count, count.black_margin() - game.white_bonus()};
}

LifeStatus Scorer::quick_life_status(const Position& position) const {
  return life_status_by(position, kernels_, playouts_for_quick_status(position.layout().size),
                        false);
}

const LifeStatus& Scorer::life_status(const Game& game) {
  const Position& position = game.position();
  const CachedPosition asked{game.layout(),
                             position.stones(),
                             {{position.eggs(black), position.eggs(white)}},
                             game.rules().scoring};
  if (cached_position_ != asked) {
    life_ = life_status_by(position, kernels_, playouts_for_final_score(game.layout().size), true);
    if (asked.scoring == ScoringRule::territory) apply_bent_four(position, life_);
    cached_position_ = asked;
  }
  return life_;
}

}  // namespace fafnir
