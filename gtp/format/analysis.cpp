#include "gtp/format/analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

/// Two standard errors under the win rate.
float lower_bound(const Candidate& candidate) {
  if (candidate.proof != 0) return candidate.win_rate;
  const auto games = static_cast<float>(candidate.visits + 1);
  return std::max(0.0F, candidate.win_rate - 1 / std::sqrt(games));
}

std::string figures(const Candidate& candidate, Dialect dialect) {
  if (dialect == Dialect::leela_zero) {
    return fmt::format("winrate {:.0f} prior {:.0f} lcb {:.0f}", 1e4 * candidate.win_rate,
                       1e4 * candidate.prior, 1e4 * lower_bound(candidate));
  }
  return fmt::format(
      "winrate {0:.4f} scoreMean {1:.2f} scoreLead {1:.2f} prior {2:.4f} lcb {3:.4f}",
      candidate.win_rate, candidate.score_lead, candidate.prior, lower_bound(candidate));
}

/// Clients such as Sabaki graph the highest figures of any move. A few lucky visits are no reason
/// to think a move better than the first.
Candidate without_gumbel(Candidate candidate, const Candidate& best) {
  constexpr std::int64_t fewest_visits = 32;
  if (candidate.visits >= std::max(fewest_visits, best.visits / 2)) return candidate;
  candidate.win_rate = std::min(candidate.win_rate, best.win_rate);
  candidate.score_lead = std::min(candidate.score_lead, best.score_lead);
  return candidate;
}

std::string info(const Candidate& candidate, int order, Dialect dialect) {
  // A proof needs no playout, but clients hide a move that has no visit.
  const std::int64_t visits = std::max<std::int64_t>(candidate.visits, candidate.proof > 0 ? 1 : 0);
  std::string text = fmt::format("info move {} visits {} {} order {} pv", to_string(candidate.move),
                                 visits, figures(candidate, dialect), order);
  for (const Move move : candidate.variation) text += ' ' + to_string(move);
  return text;
}

std::string root_info(const Report& report) {
  std::int64_t visits = 0;
  for (const Candidate& candidate : report.candidates) visits += candidate.visits;
  const Candidate& best = report.candidates.front();
  return fmt::format(" rootInfo visits {0} winrate {1:.4f} scoreMean {2:.2f} scoreLead {2:.2f}",
                     visits, best.win_rate, best.score_lead);
}

std::string ownership(const Report& report, BoardSize size) {
  std::string text = " ownership";
  for (const Point point : reading_order(Bitboard::whole(size))) {
    text += fmt::format(" {:.3f}", report.owner_map.ownership(report.mover, point));
  }
  return text;
}

}  // namespace

std::string analysis_line(const Report& report, BoardSize size, const AnalysisFormat& format) {
  std::string line;
  int order = 0;
  for (const Candidate& candidate : report.candidates) {
    if (order == format.max_moves) break;
    if (candidate.visits == 0 && order >= std::max(1, format.min_moves)) continue;
    if (order > 0) line += ' ';
    line += info(without_gumbel(candidate, report.candidates.front()), order++, format.dialect);
  }
  if (line.empty()) return line;
  if (format.root_info) line += root_info(report);
  if (format.ownership) line += ownership(report, size);
  return line;
}

}  // namespace fafnir::gtp
