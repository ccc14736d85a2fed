#include "engine/options.h"

#include <algorithm>
#include <limits>
#include <random>

#include "engine/system.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir {
namespace {

constexpr int default_megabytes = 512;
constexpr int most_default_threads = 8;
constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

/// Runs `action` on the option's value if it was given, and names the option in any refusal.
template <class Action>
void with(const CommandLine& line, const std::string& name, Action action) {
  try {
    if (const auto value = line.value(name)) action(*value);
  } catch (const Refusal& refusal) {
    throw Refusal("--" + name + ": " + refusal.what());
  }
}

GameSpec read_game(const CommandLine& line) {
  GameSpec game;
  with(line, "variant", [&](auto name) { game.set_variant(name); });
  with(line, "size", [&](auto size) { game.size = parse_size(size); });
  with(line, "komi", [&](auto komi) { game.set_komi(komi); });
  with(line, "rules", [&](auto name) { game.rules = parse_rule_set(name); });
  with(line, "treasures", [&](auto choice) { game.set_treasures(choice); });
  with(line, "eggs", [&](auto numbers) { game.set_eggs(numbers); });
  for (const Color color : both_colors) {
    with(line, "nests", [&](auto choice) { game.set_nests(color, choice); });
    with(line, to_string(color) + "-nests", [&](auto choice) { game.set_nests(color, choice); });
  }
  return game;
}

Evaluator parse_evaluator(std::string_view name) {
  if (name == "auto" || name == playout_evaluator.name) return playout_evaluator;
  if (name == uct_evaluator.name) return uct_evaluator;
  if (name == "network") throw Refusal("this version has no network: use auto, playouts or uct");
  throw Refusal("unknown evaluator " + quote(name) + ": use auto, playouts or uct");
}

/// The tree gets what the program itself and the threads' stacks leave of the limit.
std::size_t tree_bytes(int megabytes, int threads) {
  const int overhead = 10 + threads / 2 + megabytes / 128;
  return static_cast<std::size_t>(std::max(1, megabytes - overhead)) << 20;
}

SearchOptions read_search(const CommandLine& line) {
  SearchOptions search;
  search.threads = std::min(system::processor_count(), most_default_threads);
  search.seed = std::random_device()();
  int megabytes = default_megabytes;
  with(line, "threads", [&](auto n) { search.threads = parse_int(n, "the value", 1, 256); });
  with(line, "memory", [&](auto n) { megabytes = parse_int(n, "the value", 1, 1 << 17); });
  with(line, "seed", [&](auto n) { search.seed = parse_long(n, "the value", 0, no_limit); });
  with(line, "evaluator", [&](auto name) { search.evaluator = parse_evaluator(name); });
  with(line, "isa", [&](auto name) { search.kernels = &choose_kernels(name); });
  search.tree_bytes = tree_bytes(megabytes, search.threads);
  return search;
}

}  // namespace

Options read_options(const CommandLine& line) {
  Options options;
  options.game = read_game(line);
  const Layout layout = options.game.layout();
  with(line, "handicap", [&](auto stones) {
    options.handicap = parse_int(stones, "the value", 0, 9);
    if (options.handicap > 0) fixed_handicap(layout, options.handicap);
  });
  with(line, "seconds",
       [&](auto s) { options.seconds = parse_number(s, "the value", 0.001, 1e6); });
  with(line, "playouts",
       [&](auto n) { options.playouts = parse_long(n, "the value", 1, no_limit); });
  options.search = read_search(line);
  options.ponder = line.has("ponder");
  options.resign = !line.has("no-resign");
  options.sabaki = line.has("sabaki");
  return options;
}

}  // namespace fafnir
