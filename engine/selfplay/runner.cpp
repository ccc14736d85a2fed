#include "engine/selfplay/runner.h"

#include <fmt/format.h>

#include <future>
#include <mutex>

#include "engine/selfplay/player.h"
#include "engine/system/system.h"
#include "rules/base/text.h"

namespace fafnir::selfplay {
namespace {

constexpr int games_per_file = DataFolder::games_per_file;

class Runner {
 public:
  explicit Runner(const Config& config)
      : config_(config),
        initializer_(config.mix),
        folder_(config.folder, config.recipe),
        seed_(config.has_seed ? config.search.seed
                              : folder_.main_seed().value_or(config.search.seed)) {}

  std::string run() {
    const double start = system::steady_seconds();
    std::vector<std::future<void>> threads(config_.search.threads);
    for (auto& thread : threads) thread = std::async(std::launch::async, &Runner::work, this);
    for (auto& thread : threads) thread.get();
    if (games_ > 0 && system::stderr_is_terminal()) system::write_stderr("\r\033[K");
    const std::string kept =
        fmt::format("Kept {} of seed {}.\n", counted(kept_games_, "stored game"), seed_);
    return (kept_games_ > 0 ? kept : "") +
           fmt::format("Wrote {} with {} positions to {} in {:.1f} s; {} ended by a treasure.\n",
                       counted(games_, "game"), samples_, quote(config_.folder.string()),
                       system::steady_seconds() - start, treasure_games_);
  }

 private:
  void work() try {
    const Kernels& kernels = *config_.search.kernels;
    Inference inference(config_.search.network(), kernels.network);
    Player player(kernels, config_.search.network(), config_.evaluations);
    while (const auto file = claim_file()) {
      Random random(Random(seed_).next() + *file);
      SampleWriter writer;
      const int games = games_for(*file);
      int treasure_games = 0;
      for (int i = 0; i < games; ++i) {
        Game game = initializer_.draw(random);
        player.play_opening(game, random);
        const auto draw_komi = [&] { initializer_.draw_komi(game, random, inference); };
        draw_komi();
        for (const Sample& sample : player.play(game, random, draw_komi)) writer.add(sample);
        if (game.position().winner()) ++treasure_games;
      }
      folder_.write(seed_, *file, games, writer.file());
      tally(games, treasure_games, writer.count());
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    next_file_ = config_.games;
    throw;
  }

  int games_for(int file) const {
    return std::min(games_per_file, config_.games - file * games_per_file);
  }

  std::optional<int> claim_file() {
    const std::lock_guard lock(mutex_);
    while (next_file_ <= (config_.games - 1) / games_per_file) {
      const int file = next_file_++;
      if (!config_.shard.has(file)) continue;
      const int stored = folder_.games_in(seed_, file);
      if (stored < games_for(file)) return file;
      kept_games_ += stored;
    }
    return std::nullopt;
  }

  void tally(int games, int treasure_games, int samples) {
    const std::lock_guard lock(mutex_);
    games_ += games;
    treasure_games_ += treasure_games;
    samples_ += samples;
    if (system::stderr_is_terminal()) system::write_stderr(fmt::format("\r{} games", games_));
  }

  const Config& config_;
  const GameInitializer initializer_;
  const DataFolder folder_;
  const std::uint64_t seed_;

  std::mutex mutex_;
  int next_file_ = 0;
  int kept_games_ = 0;
  int games_ = 0;
  int treasure_games_ = 0;
  std::int64_t samples_ = 0;
};

}  // namespace

std::string run(const Config& config) { return Runner(config).run(); }

}  // namespace fafnir::selfplay
