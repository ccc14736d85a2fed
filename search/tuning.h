#pragma once

#include "rules/variants/layout.h"

namespace fafnir {

/// The numbers on which the best choice differs from one kind of game to another.
struct Tuning {
  /// A node costs about as much as a few playouts, and RAVE at its parent says as much until then.
  float visits_to_expand;
  /// RAVE games never weigh more than this many visits.
  float rave_ceiling;
  /// A move starts with so many RAVE games, of which its prior weight decides the share won.
  float prior_games;
  float plain_share;
  float share_per_weight;
  float bias_per_weight;

  // Prior weights.
  float nearby;
  float contact;
  float first_line;
  float lonely_second_line;
  float shape;
  float capture;
  float escape;
  float atari;
  float ladder;

  /// Above 1, it gives the network's second and third choices more of a hearing.
  float policy_temperature;
};

inline constexpr Tuning general_tuning{
    .visits_to_expand = 8,
    .rave_ceiling = 3000,
    .prior_games = 20,
    .plain_share = 0.5F,
    .share_per_weight = 0.4F,
    .bias_per_weight = 0.15F,
    .nearby = 0.15F,
    .contact = 0,
    .first_line = -0.1F,
    .lonely_second_line = -0.4F,
    .shape = 0.25F,
    .capture = 0.4F,
    .escape = 0.7F,
    .atari = 0,
    .ladder = 0.5F,
    .policy_temperature = 1.1F,
};

/// Found by SPSA and by matches, in 9x9 self-play. It trusts tactics more and RAVE less, which
/// gains nothing on 13x13 or with dragons.
inline constexpr Tuning close_combat_tuning{
    .visits_to_expand = 8,
    .rave_ceiling = 700,
    .prior_games = 3,
    .plain_share = 0.4F,
    .share_per_weight = 0.25F,
    .bias_per_weight = 0.23F,
    .nearby = 0.1F,
    .contact = 0.35F,
    .first_line = -0.2F,
    .lonely_second_line = -0.5F,
    .shape = 0.55F,
    .capture = 1.1F,
    .escape = 1.05F,
    .atari = 0.2F,
    .ladder = 1.1F,
    .policy_temperature = 1.35F,
};

/// A dragon has few moves to choose from, so its tree can grow sooner.
inline constexpr Tuning dragon_tuning = [] {
  Tuning tuning = general_tuning;
  tuning.visits_to_expand = 3;
  tuning.prior_games = 6;
  return tuning;
}();

inline const Tuning& tuning_for(const Layout& layout) {
  if (layout.dragons) return dragon_tuning;
  return layout.size.area() <= 9 * 9 ? close_combat_tuning : general_tuning;
}

}  // namespace fafnir
