#include "bench/match/statistics.h"

#include <cmath>

namespace fafnir::match {
namespace {

double share_of(double elo) { return 1 / (1 + std::pow(10.0, -elo / 400)); }

}  // namespace

void Score::add(const Record& record) {
  if (!record.winner) {
    ++draws;
  } else {
    ++(*record.winner == 0 ? wins : losses);
  }
}

Score score_of(const Records& records) {
  Score score;
  for (const auto& [number, record] : records) score.add(record);
  return score;
}

Interval share_interval(const Score& score) {
  constexpr double z = 1.959964;
  const double games = score.games();
  const double share = score.share();
  const double middle = (games * share + z * z / 2) / (games + z * z);
  const double reach = z * std::sqrt(games * share * (1 - share) + z * z / 4) / (games + z * z);
  // Rounding must not turn "no limit" into a large number.
  return {score.wins + score.draws == 0 ? 0 : middle - reach,
          score.losses + score.draws == 0 ? 1 : middle + reach};
}

double elo_of(double share) { return 400 * (std::log10(share) - std::log10(1 - share)); }

double Sprt::bound() { return std::log(0.95 / 0.05); }

double Sprt::log_likelihood_ratio(const Score& score) const {
  const double low = share_of(elo.low);
  const double high = share_of(elo.high);
  return score.games() * (score.share() * std::log(high / low) +
                          (1 - score.share()) * std::log((1 - high) / (1 - low)));
}

Sprt::State Sprt::follow(const Records& records) const {
  State state{Finding::none, 0, 0};
  Score score;
  for (const auto& [number, record] : records) {
    if (number != score.games() || state.finding != Finding::none) break;
    score.add(record);
    if (score.games() % 2 != 0) continue;
    const double ratio = log_likelihood_ratio(score);
    const Finding finding = ratio > 0 ? Finding::high : Finding::low;
    state = {std::abs(ratio) < bound() ? Finding::none : finding, ratio, score.games()};
  }
  return state;
}

}  // namespace fafnir::match
