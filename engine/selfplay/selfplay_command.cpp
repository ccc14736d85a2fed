#include "engine/selfplay/selfplay_command.h"

#include <fmt/format.h>

#include <filesystem>
#include <future>
#include <mutex>

#include "engine/selfplay/data_folder.h"
#include "engine/selfplay/lottery.h"
#include "engine/selfplay/player.h"
#include "engine/shard.h"
#include "engine/system/files.h"
#include "engine/system/system.h"
#include "rules/text.h"

namespace fafnir::selfplay {
namespace {

constexpr int games_per_file = DataFolder::games_per_file;

struct Order {
  std::filesystem::path folder = "selfplay";
  int games = 1000;
  int evaluations = 32;
  Shard shard;
};

Order read_order(const CommandLine& line) {
  Order order;
  line.with("out", [&](auto folder) { order.folder = folder; });
  line.with("games", [&](auto n) { order.games = parse_int(n, "the value", 1, 100'000'000); });
  line.with("playouts", [&](auto n) {
    order.evaluations = parse_int(n, "the value", 2, GumbelSearch::most_evaluations);
  });
  line.with("shard", [&](auto text) { order.shard = Shard::parse(text); });
  return order;
}

DataFolder::Recipe recipe_of(const CommandLine& line, const Order& order) {
  DataFolder::Recipe recipe{{"playouts", std::to_string(order.evaluations)}};
  for (const char* name : {"variant", "size", "sizes", "komi", "rules", "handicap", "treasures",
                           "eggs", "nests", "black-nests", "white-nests"}) {
    line.with(name, [&](auto value) { recipe[name] = lower_case(value); });
  }
  // By its place and not its weights, which a training run changes while it plays.
  line.with("network", [&](auto path) {
    recipe["network"] =
        std::filesystem::relative(system::absolute_path(path), system::absolute_path(order.folder));
  });
  return recipe;
}

class Workshop {
 public:
  explicit Workshop(const CommandLine& line)
      : order_(read_order(line)),
        options_(read_options(line)),
        lottery_(line, options_),
        folder_(order_.folder, recipe_of(line, order_)),
        seed_(line.has("seed") ? options_.search.seed
                               : folder_.main_seed().value_or(options_.search.seed)) {}

  std::string run() {
    const double start = system::steady_seconds();
    std::vector<std::future<void>> threads(options_.search.threads);
    for (auto& thread : threads) thread = std::async(std::launch::async, &Workshop::work, this);
    for (auto& thread : threads) thread.get();
    if (games_ > 0 && system::stderr_is_terminal()) system::write_stderr("\r\033[K");
    const std::string kept =
        fmt::format("Kept {} of seed {}.\n", counted(kept_games_, "stored game"), seed_);
    return (kept_games_ > 0 ? kept : "") +
           fmt::format("Wrote {} with {} positions to {} in {:.1f} s; {} ended by a treasure.\n",
                       counted(games_, "game"), samples_, quote(order_.folder.string()),
                       system::steady_seconds() - start, treasure_games_);
  }

 private:
  void work() try {
    const Kernels& kernels = *options_.search.kernels;
    Inference inference(options_.search.network(), kernels.network);
    Player player(kernels, inference, order_.evaluations);
    while (const auto file = claim_file()) {
      Random random(Random(seed_).next() + *file);
      SampleWriter writer;
      const int games = games_for(*file);
      int treasure_games = 0;
      for (int i = 0; i < games; ++i) {
        Game game = lottery_.draw(random, inference);
        for (const Sample& sample : player.play(game, random)) writer.add(sample);
        if (game.position().winner()) ++treasure_games;
      }
      folder_.write(seed_, *file, games, writer.file());
      tally(games, treasure_games, writer.count());
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    next_file_ = order_.games;
    throw;
  }

  int games_for(int file) const {
    return std::min(games_per_file, order_.games - file * games_per_file);
  }

  std::optional<int> claim_file() {
    const std::lock_guard lock(mutex_);
    while (next_file_ <= (order_.games - 1) / games_per_file) {
      const int file = next_file_++;
      if (!order_.shard.has(file)) continue;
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

  const Order order_;
  const Options options_;
  const Lottery lottery_;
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

std::vector<OptionHelp> selfplay_options() {
  return {{"games", "N", "default 1000"},
          {"out", "FOLDER", "where the training data goes; default selfplay"},
          {"sizes", "LIST", "sizes with their weights, such as 9:3,13:1; default 7 to 19"},
          {"playouts", "N", "evaluations for a move; default 32"},
          {"network", "FILE", "a network in place of the built-in one"},
          {"threads", "N", "games at once; default: every core, up to 8"},
          {"seed", "N", "default: that of the games in the folder, or else random"},
          {"isa", "NAME", "auto (default), avx512, avx2 or portable"},
          {"shard", "K/N", "play only part K of N"}};
}

std::string run_selfplay(const CommandLine& line) { return Workshop(line).run(); }

}  // namespace fafnir::selfplay
