#include "bench/match/runner.h"

#include <chrono>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "bench/match/opening.h"
#include "bench/match/summary.h"
#include "engine/system/system.h"
#include "gtp/line_reader.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::match {
namespace {

using Show = std::function<void(const std::string&)>;

/// A scheduler or a shutdown may kill the engines just before us. That is no crash of theirs.
constexpr std::chrono::seconds wait_before_blaming(1);

class Runner {
 public:
  Runner(const MatchConfig& config, const Plan& plan, MatchFolder& match_folder, const Show& show)
      : config_(config), plan_(plan), match_folder_(match_folder), show_(show) {
    for (int number = 0; number < plan.games; ++number) {
      const bool is_ours = plan.shard.has(number / 2);
      if (is_ours && !match_folder.records().contains(number)) waiting_.push_back(number);
    }
    to_play_ = static_cast<int>(waiting_.size());
  }

  void run() {
    show_(progress_bar(score_, to_play_, std::nullopt));
    std::vector<std::future<void>> threads(std::min(plan_.concurrency, to_play_));
    for (auto& thread : threads) thread = std::async(std::launch::async, &Runner::play_games, this);
    for (auto& thread : threads) thread.get();
  }

 private:
  void play_games() try {
    std::array<GtpPlayer, 2> players{
        {{config_.commands[0], plan_.timeout}, {config_.commands[1], plan_.timeout}}};
    while (const auto number = claim_game()) {
      const PlayedGame game = referee_game(config_, *number, players);
      if (game.record.ending == "crash") std::this_thread::sleep_for(wait_before_blaming);
      file(game);
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    waiting_.clear();
    throw;
  }

  std::optional<int> claim_game() {
    const std::lock_guard lock(mutex_);
    const bool is_decided =
        plan_.sprt && plan_.sprt->follow(match_folder_.records()).finding != Sprt::Finding::none;
    if (waiting_.empty() || is_decided) return std::nullopt;
    const int number = waiting_.front();
    waiting_.pop_front();
    return number;
  }

  void file(const PlayedGame& game) {
    const std::lock_guard lock(mutex_);
    match_folder_.add(game);
    score_.add(game.record);
    const double seconds_a_game = (system::steady_seconds() - start_) / ++played_;
    const int left = to_play_ - played_;
    show_(progress_bar(score_, left, seconds_a_game * left));
  }

  const MatchConfig& config_;
  const Plan& plan_;
  MatchFolder& match_folder_;
  const Show& show_;
  const double start_ = system::steady_seconds();
  int to_play_;

  std::mutex mutex_;
  std::deque<int> waiting_;
  Score score_ = score_of(match_folder_.records());
  int played_ = 0;
};

/// The last line that a command prints when it has no input, such as the shell's "not found".
std::string last_words_of(const std::string& command) {
  system::Subprocess child("exec </dev/null 2>&1; " + command);
  const double deadline = system::steady_seconds() + 2;
  std::string text;
  while (system::steady_seconds() < deadline && text.size() < gtp::longest_line) {
    if (child.read(text, deadline - system::steady_seconds()) == system::Subprocess::Heard::end)
      break;
  }
  const std::vector<std::string_view> lines = split(text, "\r\n");
  return lines.empty() ? "" : ", and says " + quote(lines.back());
}

}  // namespace

std::array<Fingerprint, 2> try_engines(const MatchConfig& config, const Plan& plan) {
  std::array<Fingerprint, 2> fingerprints;
  for (const Side side : {0, 1}) {
    const std::string& command = config.commands[side];
    try {
      GtpPlayer player(command, plan.timeout);
      player.begin(opening_of(config, 0), config.time);
      fingerprints[side] = player.fingerprint();
    } catch (const gtp::RemoteFault& fault) {
      const bool has_ended = fault.kind() == gtp::RemoteFault::Kind::crash;
      throw Refusal(quote(command) + " cannot play this match: " + fault.what() +
                    (has_ended ? last_words_of(command) : ""));
    }
  }
  return fingerprints;
}

void play_match(const MatchConfig& config, const Plan& plan, MatchFolder& match_folder,
                const Show& show) {
  Runner(config, plan, match_folder, show).run();
}

}  // namespace fafnir::match
