#include "app/engine_options.h"

#include <random>

#include "engine/system/cores.h"
#include "engine/system/files.h"
#include "rules/handicap.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

using Text = const std::string&;

constexpr int most_default_threads = 8;

void read_handicap(Options& options, Text stones) {
  options.handicap = int_option(stones, 0, 9);
  if (options.handicap > 0) fixed_handicap(options.game.layout(), options.handicap);
}

void read_nests(Options& options, Text choice) {
  for (const Color color : both_colors) options.game.set_nests(color, choice);
}

/// Further threads could only wait for a core, and would hold up the end of every search.
void use_threads(Options& options, int threads) {
  options.search.threads = std::min(threads, system::core_count());
  options.memory = MemoryPlan(MemoryPlan::default_megabytes, options.search.threads);
}

void read_evaluator(Options& options, Text name) {
  const auto* found = std::ranges::find(evaluator_names, name);
  if (found != evaluator_names.end()) {
    options.evaluator = static_cast<EvaluatorKind>(found - evaluator_names.begin());
  } else if (name != "auto") {
    throw Refusal("unknown evaluator " + quote(name) + ": use auto, playouts, network or uct");
  }
}

void read_network(Options& options, Text path) {
  const std::string file = system::read_file(path, Network::largest_file);
  try {
    options.search.custom_network = std::make_shared<const Network>(Network::parse(file));
  } catch (const Refusal& refusal) {
    throw Refusal(quote(path) + ": " + refusal.what());
  }
  options.files["network"] = path;
}

/// A line end would break a reply in two.
std::string parse_reply(Text text) {
  if (!trimmed(text).empty() && std::ranges::none_of(text, is_control)) return text;
  throw Refusal("give some text on one line");
}

}  // namespace

const OptionTable<Options>& game_options() {
  static const OptionTable<Options> table{
      "Game",
      {{{"variant", "NAME", "go (default), treasure, balaur or hoard"},
        [](Options& o, Text name) { o.game.set_variant(name); }},
       {{"size", "N", "2 to 19 (default), or a rectangle such as 9x7"},
        [](Options& o, Text size) { o.game.size = parse_size(size); }},
       {{"komi", "K", "default: 0.5 with a handicap, else the fair one or the rule set's"},
        [](Options& o, Text komi) { o.game.set_komi(komi); }},
       {{"rules", "NAME", "japanese, korean, chinese, aga, new-zealand or tromp-taylor"},
        [](Options& o, Text name) { o.game.rules = parse_rule_set(name); }},
       {{"treasures", "LIST", "vertices such as \"C5 G5\", or random:N"},
        [](Options& o, Text choice) { o.game.set_treasures(choice); }},
       {{"eggs", "N|B,W", "eggs for both sides, or for Black and White"},
        [](Options& o, Text numbers) { o.game.set_eggs(numbers); }},
       {{"nests", "LIST", "nests for both sides"}, read_nests},
       {{"black-nests", "LIST", "nests for Black"},
        [](Options& o, Text choice) { o.game.set_nests(black, choice); }},
       {{"white-nests", "LIST", "nests for White"},
        [](Options& o, Text choice) { o.game.set_nests(white, choice); }},
       {{"handicap", "N", "fixed stones that return at every clear_board"}, read_handicap}}};
  return table;
}

const OptionTable<Options>& effort_options() {
  static const OptionTable<Options> table{
      "Effort (the first limit reached ends the search; with none, 2 seconds)",
      {{{"seconds", "S", "time for a move"},
        [](Options& o, Text s) { o.seconds = number_option(s, 0.001, 1e6); }},
       {{"playouts", "N", "playouts for a move, or evaluations of the network"},
        [](Options& o, Text n) { o.playouts = long_option(n, 1); }},
       {{"level", "N", "1 for a beginner, up to 10 (default) for full strength"},
        [](Options& o, Text n) { o.level = Level(int_option(n, 1, Level::top)); }},
       {{"lag", "S", "what a move loses on its way to the clock; default 0.3"},
        [](Options& o, Text s) { o.lag = number_option(s, 0, 60); }}}};
  return table;
}

const OptionTable<Options>& search_options() {
  static const OptionTable<Options> table{
      "Search",
      {{{"threads", "N", "at most one for each core; default: every core, up to 8"},
        [](Options& o, Text n) { use_threads(o, int_option(n, 1, 256)); }},
       {{"memory", "MB", "taken as needed; default 512"},
        [](Options& o, Text n) {
          o.memory = MemoryPlan(int_option(n, 1, 1 << 17), o.search.threads);
        }},
       {{"ponder", "", "think in the opponent's time"},
        [](Options& o, Text /*on*/) { o.ponder = true; }},
       {{"no-resign", "", "play hopeless games to the end"},
        [](Options& o, Text /*on*/) { o.resign = false; }},
       {{"vary", "N", "choose among good moves at random in a game's first N moves"},
        [](Options& o, Text n) { o.varied_moves = int_option(n, 0, 1000); }},
       {{"seed", "N", "default: random"},
        [](Options& o, Text n) { o.search.seed = long_option(n, 0); }},
       {{"evaluator", "NAME", "auto (default), network, playouts, or the baseline uct"},
        read_evaluator},
       {{"network", "FILE", "a network in place of the built-in one"}, read_network},
       {{"isa", "NAME", "auto (default), avx512, avx2 or portable"},
        [](Options& o, Text name) { o.search.kernels = &choose_kernels(name); }}}};
  return table;
}

const OptionTable<Options>& client_options() {
  static const OptionTable<Options> table{
      "Clients",
      {{{"sabaki", "", "follow Sabaki, which allows repetitions and knows no treasures"},
        [](Options& o, Text /*on*/) { o.sabaki = true; }},
       {{"gtp-name", "TEXT", "the reply to name; Lizzie wants KataGo"},
        [](Options& o, Text text) { o.gtp_name = parse_reply(text); }},
       {{"gtp-version", "TEXT", "the reply to version"},
        [](Options& o, Text text) { o.gtp_version = parse_reply(text); }}}};
  return table;
}

std::vector<OptionGroup> with_engine_options(std::vector<OptionGroup> own) {
  own.insert(own.end(), {game_options().group(), effort_options().group(), search_options().group(),
                         client_options().group()});
  return own;
}

Options read_options(const CommandLine& line) {
  Options options;
  use_threads(options, most_default_threads);
  options.search.seed = std::random_device()();
  for (const auto* table :
       {&game_options(), &effort_options(), &search_options(), &client_options()}) {
    options = table->read(line, std::move(options));
  }
  line.with("config", [&](Text path) { options.files["config"] = path; });
  options.search.tree_bytes = options.memory.tree_bytes();
  options.search.evaluator = options.evaluator_for(options.game.layout());
  return options;
}

}  // namespace fafnir
