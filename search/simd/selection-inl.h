// Chooses the edge along which the search descends.

#if defined(FAFNIR_SELECTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_SELECTION_INL_H
#undef FAFNIR_SELECTION_INL_H
#else
#define FAFNIR_SELECTION_INL_H
#endif

#include <hwy/highway.h>

#include "search/simd/lanes-inl.h"
#include "search/tree/edge_view.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

using EdgeTag = hn::CappedTag<float, EdgeView::edge_alignment>;

/// Finds the first edge with the highest value, a vector of edges at a time. The values come of
/// operations that IEEE 754 rounds exactly, so every instruction set chooses alike.
class ArgMax {
 public:
  static constexpr int lanes = hn::MaxLanes(EdgeTag());

  HWY_INLINE ArgMax()
      : best_(hn::Set(tag, -4 * EdgeView::barred)),
        best_index_(hn::Zero(tag)),
        index_(hn::Iota(tag, 0)) {}

  HWY_INLINE void enter(hn::Vec<EdgeTag> values) {
    best_index_ = hn::IfThenElse(values > best_, index_, best_index_);
    best_ = hn::Max(best_, values);
    index_ = index_ + hn::Set(tag, static_cast<float>(lanes));
  }

  HWY_INLINE int winner() const {
    const auto is_best = best_ == hn::MaxOfLanes(tag, best_);
    return static_cast<int>(
        hn::GetLane(hn::MinOfLanes(tag, hn::IfThenElse(is_best, best_index_, index_))));
  }

 private:
  static constexpr EdgeTag tag{};

  hn::Vec<EdgeTag> best_;
  hn::Vec<EdgeTag> best_index_;
  hn::Vec<EdgeTag> index_;
};

HWY_INLINE hn::Vec<EdgeTag> visits_from(const EdgeView& edges, int first) {
  return hn::ConvertTo(EdgeTag(), hn::LoadU(hn::RebindToSigned<EdgeTag>(), edges.visits + first));
}

/// Visits and RAVE games are pooled, with r RAVE games counting as r / (1 + r / ceiling). That is
/// the usual weight r / (r + n + rn / ceiling), at the cost of one division.
inline int select_by_rave(const EdgeView& edges, const RaveView& rave, RaveSelectionParams params) {
  const EdgeTag tag;
  const auto ceiling = hn::Set(tag, params.rave_ceiling);
  const auto tiny = hn::Set(tag, 1e-3F);
  ArgMax arg_max;
  for (int i = 0; i < edges.padded_count; i += ArgMax::lanes) {
    const auto visits = visits_from(edges, i);
    const auto games = visits + hn::LoadU(tag, edges.virtual_loss + i) + tiny;
    const auto rave_games = hn::LoadU(tag, rave.games + i);
    const auto scale = ceiling + rave_games + tiny;
    const auto wins = hn::LoadU(tag, edges.utility + i) * visits * scale +
                      hn::LoadU(tag, rave.wins + i) * ceiling;
    const auto bonus = hn::LoadU(tag, rave.bias + i) + hn::Set(tag, params.exploration);
    arg_max.enter(wins / (games * scale + rave_games * ceiling) +
                  bonus / hn::Sqrt(games + hn::Set(tag, params.bonus_delay)) -
                  hn::LoadU(tag, edges.penalty + i));
  }
  return arg_max.winner();
}

/// The first-play urgency counts as a sliver of a visit, so any real one outweighs it.
inline int select_by_puct(const EdgeView& edges, const float* priors, PuctSelectionParams params) {
  constexpr float sliver = 1e-3F;
  const EdgeTag tag;
  ArgMax arg_max;
  for (int i = 0; i < edges.padded_count; i += ArgMax::lanes) {
    const auto visits = visits_from(edges, i);
    const auto games = visits + hn::LoadU(tag, edges.virtual_loss + i);
    const auto wins =
        hn::LoadU(tag, edges.utility + i) * visits + hn::Set(tag, sliver * params.fpu_value);
    const auto bonus = hn::LoadU(tag, priors + i) * hn::Set(tag, params.exploration);
    arg_max.enter(wins / (games + hn::Set(tag, sliver)) + bonus / (games + hn::Set(tag, 1.0F)) -
                  hn::LoadU(tag, edges.penalty + i));
  }
  return arg_max.winner();
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
