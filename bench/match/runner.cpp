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
#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir::match {
namespace {

using Show = std::function<void(const std::string&)>;

/// A scheduler or a shutdown may kill the engines just before us. That is no crash of theirs.
constexpr std::chrono::seconds wait_before_blaming(1);

class Runner {
 public:
  Runner(const Terms& terms, const Plan& plan, Archive& archive, const Show& show)
      : terms_(terms), plan_(plan), archive_(archive), show_(show) {
    for (int number = 0; number < plan.games; ++number) {
      const bool is_ours = plan.shard.has(number / 2);
      if (is_ours && !archive.records().contains(number)) waiting_.push_back(number);
    }
    to_play_ = static_cast<int>(waiting_.size());
  }

  void run() {
    show_(progress_bar(score_, to_play_, std::nullopt));
    std::vector<std::future<void>> tables(std::min(plan_.concurrency, to_play_));
    for (auto& table : tables) table = std::async(std::launch::async, &Runner::play_games, this);
    for (auto& table : tables) table.get();
  }

 private:
  void play_games() try {
    std::array<Contestant, 2> contestants{
        {{terms_.commands[0], plan_.patience}, {terms_.commands[1], plan_.patience}}};
    while (const auto number = claim_game()) {
      const PlayedGame game = referee_game(terms_, *number, contestants);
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
        plan_.sprt && plan_.sprt->follow(archive_.records()).finding != Sprt::Finding::none;
    if (waiting_.empty() || is_decided) return std::nullopt;
    const int number = waiting_.front();
    waiting_.pop_front();
    return number;
  }

  void file(const PlayedGame& game) {
    const std::lock_guard lock(mutex_);
    archive_.add(game);
    score_.add(game.record);
    const double seconds_a_game = (system::steady_seconds() - start_) / ++played_;
    const int left = to_play_ - played_;
    show_(progress_bar(score_, left, seconds_a_game * left));
  }

  const Terms& terms_;
  const Plan& plan_;
  Archive& archive_;
  const Show& show_;
  const double start_ = system::steady_seconds();
  int to_play_;

  std::mutex mutex_;
  std::deque<int> waiting_;
  Score score_ = score_of(archive_.records());
  int played_ = 0;
};

/// The last line that a command prints when it has no input, such as the shell's "not found".
std::string last_words_of(const std::string& command) {
  system::Child child("exec </dev/null 2>&1; " + command);
  const double deadline = system::steady_seconds() + 2;
  std::string text;
  while (system::steady_seconds() < deadline && text.size() < gtp::longest_line) {
    if (child.read(text, deadline - system::steady_seconds()) == system::Child::Heard::end) break;
  }
  const std::vector<std::string_view> lines = split(text, "\r\n");
  return lines.empty() ? "" : ", and says " + quote(lines.back());
}

}  // namespace

std::array<Fingerprint, 2> try_engines(const Terms& terms, const Plan& plan) {
  std::array<Fingerprint, 2> fingerprints;
  for (const Side side : {0, 1}) {
    const std::string& command = terms.commands[side];
    try {
      Contestant contestant(command, plan.patience);
      contestant.begin(opening_of(terms, 0), terms.time);
      fingerprints[side] = contestant.fingerprint();
    } catch (const gtp::RemoteFault& fault) {
      const bool has_ended = fault.kind() == gtp::RemoteFault::Kind::crash;
      throw Refusal(quote(command) + " cannot play this match: " + fault.what() +
                    (has_ended ? last_words_of(command) : ""));
    }
  }
  return fingerprints;
}

void play_match(const Terms& terms, const Plan& plan, Archive& archive, const Show& show) {
  Runner(terms, plan, archive, show).run();
}

}  // namespace fafnir::match
