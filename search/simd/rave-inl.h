// Credits a playout to all the moves that came in it.

#if defined(FAFNIR_RAVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_RAVE_INL_H
#undef FAFNIR_RAVE_INL_H
#else
#define FAFNIR_RAVE_INL_H
#endif

#include <hwy/highway.h>

#include <cstring>

#include "rules/bitboard.h"
#include "search/simd/lanes-inl.h"
#include "search/tree/edge_view.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

/// A set of points that is asked about a vector of them at a time.
class PointTable {
 public:
  using Tag = hn::CappedTag<std::uint32_t, EdgeView::edge_alignment>;
  static constexpr int lanes = hn::MaxLanes(Tag());

  HWY_INLINE explicit PointTable(const Bitboard& points) {
    std::memcpy(words_, &points, sizeof points);
  }

  HWY_INLINE hn::Mask<Tag> contains(const Move* moves) const {
    static_assert(sizeof(Move) == sizeof(std::uint16_t));
    const auto* indices = reinterpret_cast<const std::uint16_t*>(moves);
    const auto index = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::uint16_t, Tag>(), indices));
    const auto word = words_at(hn::ShiftRight<5>(index));
    return hn::TestBit(word >> (index & hn::Set(tag, 31)), hn::Set(tag, 1));
  }

 private:
  static constexpr Tag tag{};
  static constexpr int word_count = 16;
  static_assert(sizeof(Bitboard) <= word_count * sizeof(std::uint32_t));

  /// The table fits in one or two wide vectors, and a shuffle is much faster than a gather.
  HWY_INLINE hn::Vec<Tag> words_at(hn::Vec<Tag> places) const {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
    const auto lane = hn::IndicesFromVec(tag, places & hn::Set(tag, lanes - 1));
    const auto low = hn::TableLookupLanes(hn::LoadU(tag, words_), lane);
    if constexpr (lanes == word_count) return low;
    const auto high = hn::TableLookupLanes(hn::LoadU(tag, words_ + word_count - lanes), lane);
    return hn::IfThenElse(hn::TestBit(places, hn::Set(tag, lanes)), high, low);
#else
    return hn::GatherIndex(tag, words_, hn::BitCast(hn::RebindToSigned<Tag>(), places));
#endif
  }

  std::uint32_t words_[word_count] = {};
};

/// A pass lies on no board, so neither it nor the padding is credited.
inline void record_rave(const EdgeView& edges, const RaveView& rave, const Bitboard& played,
                        float utility) {
  const hn::Rebind<float, PointTable::Tag> tag;
  const PointTable table(played);
  // Copied, since the compiler must take the stores to change `edges`.
  const EdgeView view = edges;
  for (int i = 0; i < view.padded_count; i += PointTable::lanes) {
    const auto is_played = hn::RebindMask(tag, table.contains(view.moves + i));
    const auto games = hn::IfThenElseZero(is_played, hn::Set(tag, 1.0F));
    const auto wins = hn::IfThenElseZero(is_played, hn::Set(tag, utility));
    hn::StoreU(hn::LoadU(tag, rave.games + i) + games, tag, rave.games + i);
    hn::StoreU(hn::LoadU(tag, rave.wins + i) + wins, tag, rave.wins + i);
  }
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
