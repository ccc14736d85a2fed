#include "engine/options.h"

#include <algorithm>
#include <limits>
#include <random>

#include "engine/system/cores.h"
#include "engine/system/files.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir {
namespace {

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

SearchOptions read_search(const CommandLine& line) {
  SearchOptions search;
  int threads = most_default_threads;
  line.with("threads", [&](auto n) { threads = parse_int(n, "the value", 1, 256); });
  // Further threads could only wait for a core, and would hold up the end of every search.
  search.threads = std::min(threads, system::core_count());
  search.seed = std::random_device()();
  line.with("seed", [&](auto n) { search.seed = parse_long(n, "the value", 0, no_limit); });
  line.with("network", [&](auto path) { search.custom_network = read_network(path); });
  line.with("isa", [&](auto name) { search.kernels = &choose_kernels(name); });
  return search;
}

MemoryPlan read_memory(const CommandLine& line, int threads) {
  int megabytes = MemoryPlan::default_megabytes;
  line.with("memory", [&](auto n) { megabytes = parse_int(n, "the value", 1, 1 << 17); });
  return MemoryPlan(megabytes, threads);
}

/// A line end would break a reply in two.
std::string parse_reply(std::string_view text) {
  if (!trimmed(text).empty() && std::ranges::none_of(text, is_control)) return std::string(text);
  throw Refusal("give some text on one line");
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
  line.with("lag", [&](auto s) { options.lag = parse_number(s, "the value", 0, 60); });
  options.search = read_search(line);
  options.memory = read_memory(line, options.search.threads);
  options.search.tree_bytes = options.memory.tree_bytes();
  line.with("evaluator", [&](auto name) { options.evaluator = parse_evaluator(name); });
  options.search.evaluator = options.evaluator_for(layout, options.level);
  line.with("vary", [&](auto n) { options.varied_moves = parse_int(n, "the value", 0, 1000); });
  options.ponder = line.has("ponder");
  options.resign = !line.has("no-resign");
  options.sabaki = line.has("sabaki");
  for (const char* name : {"config", "network"}) {
    line.with(name, [&](auto path) { options.files[name] = path; });
  }
  line.with("gtp-name", [&](auto text) { options.gtp_name = parse_reply(text); });
  line.with("gtp-version", [&](auto text) { options.gtp_version = parse_reply(text); });
  return options;
}

}  // namespace fafnir
