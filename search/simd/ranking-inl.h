// Chooses the edge along which the search descends.

#if defined(FAFNIR_RANKING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_RANKING_INL_H
#undef FAFNIR_RANKING_INL_H
#else
#define FAFNIR_RANKING_INL_H
#endif

#include <hwy/highway.h>

#include "search/edge_view.h"
#include "search/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

/// Visits and RAVE games are pooled, with r RAVE games counting as r / (1 + r / ceiling). That is
/// the usual weight r / (r + n + rn / ceiling), at the cost of one division. Only operations that
/// IEEE 754 rounds exactly are used, so every instruction set chooses alike.
inline int best_edge(const EdgeView& edges, Ranking ranking) {
  const hn::CappedTag<float, EdgeView::edge_alignment> tag;
  const hn::RebindToSigned<decltype(tag)> int_tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  const auto ceiling = hn::Set(tag, ranking.rave_ceiling);
  const auto tiny = hn::Set(tag, 1e-3F);

  auto best = hn::Set(tag, -4 * EdgeView::barred);
  auto best_index = hn::Zero(tag);
  auto index = hn::Iota(tag, 0);
  for (int i = 0; i < edges.padded_count; i += lanes) {
    const auto visits = hn::ConvertTo(tag, hn::LoadU(int_tag, edges.visits + i));
    const auto games = visits + hn::LoadU(tag, edges.pending + i) + tiny;
    const auto rave_games = hn::LoadU(tag, edges.rave_games + i);
    const auto scale = ceiling + rave_games + tiny;
    const auto wins = hn::LoadU(tag, edges.utility + i) * visits * scale +
                      hn::LoadU(tag, edges.rave_wins + i) * ceiling;
    const auto bonus = hn::LoadU(tag, edges.promise + i) + hn::Set(tag, ranking.exploration);
    const auto value = wins / (games * scale + rave_games * ceiling) +
                       bonus / hn::Sqrt(games + hn::Set(tag, ranking.bonus_delay)) -
                       hn::LoadU(tag, edges.reluctance + i);
    best_index = hn::IfThenElse(value > best, index, best_index);
    best = hn::Max(best, value);
    index = index + hn::Set(tag, static_cast<float>(lanes));
  }
  const auto is_best = best == hn::MaxOfLanes(tag, best);
  return static_cast<int>(
      hn::GetLane(hn::MinOfLanes(tag, hn::IfThenElse(is_best, best_index, index))));
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
