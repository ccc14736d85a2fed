#include "engine/options.h"

#include <algorithm>
#include <limits>
#include <random>

#include "engine/system/files.h"
#include "engine/system/system.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir {
namespace {

constexpr int default_megabytes = 512;
constexpr int most_default_threads = 8;
constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

GameSpec read_game(const CommandLine& line) {
  GameSpec game;
  line.with("variant", [&](auto name) { game.set_variant(name); });
  line.with("size", [&](auto size) { game.size = parse_size(size); });
  line.with("komi", [&](auto komi) { game.set_komi(komi); });
  line.with("rules", [&](auto name) { game.rules = parse_rule_set(name); });
  line.with("treasures", [&](auto choice) { game.set_treasures(choice); });
  line.with("eggs", [&](auto numbers) { game.set_eggs(numbers); });
  for (const Color color : both_colors) {
    line.with("nests", [&](auto choice) { game.set_nests(color, choice); });
    line.with(to_string(color) + "-nests", [&](auto choice) { game.set_nests(color, choice); });
  }
  return game;
}

std::optional<Evaluator> parse_evaluator(std::string_view name) {
  if (name == "auto") return std::nullopt;
  for (const Evaluator& evaluator : {playout_evaluator, network_evaluator, uct_evaluator}) {
    if (name == evaluator.name) return evaluator;
  }
  throw Refusal("unknown evaluator " + quote(name) + ": use auto, playouts, network or uct");
}

std::shared_ptr<const Network> read_network(const std::string& path) {
  const std::string file = system::read_file(path, Network::largest_file);
  try {
    return std::make_shared<const Network>(Network::parse(file));
  } catch (const Refusal& refusal) {
    throw Refusal(quote(path) + ": " + refusal.what());
  }
}

/// The tree gets what the program itself and the threads' stacks leave of the limit.
std::size_t tree_bytes(int megabytes, int threads) {
  const int overhead = 14 + threads / 2 + megabytes / 128;
  return static_cast<std::size_t>(std::max(1, megabytes - overhead)) << 20;
}

SearchOptions read_search(const CommandLine& line) {
  SearchOptions search;
  search.threads = std::min(system::processor_count(), most_default_threads);
  search.seed = std::random_device()();
  int megabytes = default_megabytes;
  line.with("threads", [&](auto n) { search.threads = parse_int(n, "the value", 1, 256); });
  line.with("memory", [&](auto n) { megabytes = parse_int(n, "the value", 1, 1 << 17); });
  line.with("seed", [&](auto n) { search.seed = parse_long(n, "the value", 0, no_limit); });
  line.with("network", [&](auto path) { search.custom_network = read_network(path); });
  line.with("isa", [&](auto name) { search.kernels = &choose_kernels(name); });
  search.tree_bytes = tree_bytes(megabytes, search.threads);
  return search;
}

}  // namespace

Evaluator Options::evaluator_for(const Layout& layout, const Level& strength) const {
  constexpr int smallest_trained_side = 7;
  if (evaluator) return *evaluator;
  // Even a single evaluation is too strong for a beginner.
  if (!strength.is_top()) return playout_evaluator;
  const bool is_tiny = std::min(layout.size.width, layout.size.height) < smallest_trained_side;
  return is_tiny && !search.custom_network ? playout_evaluator : network_evaluator;
}

Options read_options(const CommandLine& line) {
  Options options;
  options.game = read_game(line);
  const Layout layout = options.game.layout();
  line.with("handicap", [&](auto stones) {
    options.handicap = parse_int(stones, "the value", 0, 9);
    if (options.handicap > 0) fixed_handicap(layout, options.handicap);
  });
  line.with("seconds", [&](auto s) { options.seconds = parse_number(s, "the value", 0.001, 1e6); });
  line.with("playouts",
            [&](auto n) { options.playouts = parse_long(n, "the value", 1, no_limit); });
  line.with("level",
            [&](auto n) { options.level = Level(parse_int(n, "the value", 1, Level::top)); });
  options.search = read_search(line);
  line.with("evaluator", [&](auto name) { options.evaluator = parse_evaluator(name); });
  options.search.evaluator = options.evaluator_for(layout, options.level);
  line.with("vary", [&](auto n) { options.varied_moves = parse_int(n, "the value", 0, 1000); });
  options.ponder = line.has("ponder");
  options.resign = !line.has("no-resign");
  options.sabaki = line.has("sabaki");
  return options;
}

}  // namespace fafnir
