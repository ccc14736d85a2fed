#include "search/owner_map.h"

#include <algorithm>

#include "rules/base/random.h"
#include "search/network/inference.h"

namespace fafnir {

void OwnerMap::add(const Layout& layout, const Playout& playout) {
  ++playouts_;
  const auto& area = playout.final_area;
  for (const Point point : area[black] - area[white]) ++black_less_white_[point];
  for (const Point point : area[white] - area[black]) --black_less_white_[point];
  for (const Point point : area[black] & area[white]) ++shared_[point];
  if (const auto winner = playout.winner) {
    const Bitboard held = area[*winner] - area[opponent(*winner)];
    for (const Point treasure : layout.treasures_surrounded_by(held)) {
      ++captures_[*winner][treasure];
    }
  }
}

void OwnerMap::add(const Layout& layout, Color mover, const NetworkOutput& output) {
  ++playouts_;
  for (const Point point : layout.open)
    black_less_white_[point] += margin_for(mover, output.ownership[point]);
  for (const Point treasure : layout.treasures) {
    captures_[mover][treasure] += output.taken[treasure];
    captures_[opponent(mover)][treasure] += output.lost[treasure];
  }
}

float OwnerMap::ownership(Color color, Point point) const {
  return share(margin_for(color, black_less_white_[point]));
}

float OwnerMap::mean_ownership(Color color, const Bitboard& points) const {
  double sum = 0;
  for (const Point point : points) sum += black_less_white_[point];
  return share(margin_for(color, sum)) / static_cast<float>(std::max(1, points.count()));
}

float OwnerMap::share(double count) const {
  return static_cast<float>(count) / static_cast<float>(std::max<std::int64_t>(1, playouts_));
}

OwnerMap playout_ownership(const Position& position, const Kernels& kernels, int playouts,
                           bool treasures_fall) {
  const Position fresh = position.without_history();
  const std::array<Position, 2> starts{fresh.with_turn(black), fresh.with_turn(white)};
  Random random(0);
  std::vector<Playout> batch(playouts);
  for (int i = 0; i < playouts; ++i) {
    batch[i].start = &starts[i % 2];
    batch[i].seed = random.next();
    batch[i].treasures_fall = treasures_fall;
    batch[i].wants_final_board = true;
  }
  kernels.run_playouts(batch, PlayoutPolicy::tactical);
  OwnerMap result;
  for (const Playout& playout : batch) result.add(position.layout(), playout);
  return result;
}

}  // namespace fafnir
