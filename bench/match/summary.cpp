#include "bench/match/summary.h"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "gtp/format/json_text.h"
#include "rules/base/text.h"

namespace fafnir::match {
namespace {

struct Totals {
  explicit Totals(const Records& records) : score(score_of(records)) {
    for (const auto& [number, record] : records) {
      ++endings[record.ending];
      black_wins += static_cast<int>(record.winner == MatchConfig::side_of(black, number));
      for (const Side side : {0, 1}) {
        moves[side] += record.efforts[side].moves;
        seconds[side] += record.efforts[side].seconds;
      }
    }
  }

  double seconds_a_move(Side side) const { return seconds[side] / std::max(1.0, moves[side]); }

  Score score;
  std::map<std::string, int> endings;
  int black_wins = 0;
  std::array<double, 2> moves{};
  std::array<double, 2> seconds{};
};

std::string sprt_line(const Sprt& sprt, const Records& records) {
  const Sprt::State state = sprt.follow(records);
  const double accepted = state.finding == Sprt::Finding::high ? sprt.elo.high : sprt.elo.low;
  const std::string finding = state.finding == Sprt::Finding::none
                                  ? "undecided"
                                  : fmt::format("accepts {:+g} Elo", accepted);
  return fmt::format("SPRT      {} after {} (ratio {:.2f}, bounds {:.2f} and {:.2f})\n", finding,
                     counted(state.games, "game"), state.log_likelihood_ratio, -Sprt::bound(),
                     Sprt::bound());
}

}  // namespace

std::string summary_as_text(const Records& records, const std::optional<Sprt>& sprt) {
  if (records.empty()) return "No games yet.\n";
  const Totals totals(records);
  const Score& score = totals.score;
  const Interval interval = share_interval(score);
  std::vector<std::string> endings;
  endings.reserve(totals.endings.size());
  for (const auto& [ending, games] : totals.endings) {
    endings.push_back(fmt::format("{} {}", ending, games));
  }
  return fmt::format("Games     {}: first won {}, second {}, drawn {}; Black won {}\n",
                     score.games(), score.wins, score.losses, score.draws, totals.black_wins) +
         fmt::format("Score     {:.1f}% for the first (95%: {:.1f} to {:.1f})\n",
                     100 * score.share(), 100 * interval.low, 100 * interval.high) +
         fmt::format("Elo       {:+.0f} (95%: {:+.0f} to {:+.0f})\n", elo_of(score.share()),
                     elo_of(interval.low), elo_of(interval.high)) +
         fmt::format("Endings   {}\n", fmt::join(endings, ", ")) +
         fmt::format("Seconds   {:.3f} a move for the first, {:.3f} for the second\n",
                     totals.seconds_a_move(0), totals.seconds_a_move(1)) +
         (sprt ? sprt_line(*sprt, records) : "");
}

std::string summary_as_json(const Records& records, const std::optional<Sprt>& sprt) {
  const Totals totals(records);
  const Score& score = totals.score;
  const Interval interval = share_interval(score);
  nlohmann::ordered_json summary{
      {"games", score.games()},
      {"wins", {score.wins, score.losses}},
      {"draws", score.draws},
      {"black_wins", totals.black_wins},
      {"score", score.share()},
      {"score_interval", {interval.low, interval.high}},
      {"elo", elo_of(score.share())},
      {"elo_interval", {elo_of(interval.low), elo_of(interval.high)}},
      {"endings", totals.endings},
      {"seconds_per_move", {totals.seconds_a_move(0), totals.seconds_a_move(1)}}};
  if (sprt) {
    constexpr std::array findings{"none", "low", "high"};
    const Sprt::State state = sprt->follow(records);
    summary["sprt"] = {{"accepted", findings[static_cast<int>(state.finding)]},
                       {"log_likelihood_ratio", state.log_likelihood_ratio},
                       {"games", state.games}};
  }
  return json_text(summary) + '\n';
}

std::string progress_bar(const Score& score, int games_left, std::optional<double> seconds_left) {
  constexpr int width = 30;
  const int total = score.games() + games_left;
  const int filled = width * score.games() / std::max(1, total);
  std::string line = fmt::format("[{:<{}}] {}/{}, {} to {}", std::string(filled, '#'), width,
                                 score.games(), total, score.wins, score.losses);
  if (seconds_left) {
    const auto left = static_cast<long long>(*seconds_left);
    line += fmt::format(", {}:{:02}:{:02} left", left / 3600, left / 60 % 60, left % 60);
  }
  return line;
}

}  // namespace fafnir::match
