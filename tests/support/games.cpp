#include "tests/support/games.h"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <fstream>
#include <random>

#include "engine/system/files.h"
#include "engine/system/system.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::test {
namespace {

std::string random_points(BoardSize size, int most, Random& random) {
  Bitboard points;
  for (int i = 1 + random.below(most); i > 0; --i) {
    points.add({random.below(size.width), random.below(size.height)});
  }
  return to_string(points);
}

GameSpec unchecked_random_spec(Random& random) {
  constexpr std::array<BoardSize, 12> sizes{{{2, 2},
                                             {3, 2},
                                             {4, 4},
                                             {5, 5},
                                             {7, 6},
                                             {9, 9},
                                             {9, 9},
                                             {10, 4},
                                             {15, 14},
                                             {3, 19},
                                             {19, 3},
                                             {19, 19}}};
  GameSpec spec;
  spec.size = random.pick(sizes);
  spec.set_variant(random.pick(variants).name);
  spec.rules = random.pick(rule_sets);
  if (spec.variant.has_treasures && random.below(3) > 0) {
    spec.set_treasures(random_points(spec.size, 4, random));
  }
  for (const Color color : both_colors) {
    if (!spec.variant.has_dragons || random.below(3) == 0) continue;
    spec.set_nests(color, random_points(spec.size, 5, random));
    spec.set_eggs(color, std::to_string(1 + random.below(4)));
  }
  return spec;
}

}  // namespace

const std::shared_ptr<const Network>& frozen_network() {
  static const auto network =
      std::make_shared<const Network>(Network::parse(read_case("cases/frozen.fnet")));
  return network;
}

CommandLine engine_line(const std::vector<std::string>& words) {
  return {words, with_engine_options()};
}

Options options_from(std::string_view arguments) {
  spdlog::set_level(spdlog::level::off);
  std::vector<std::string> words{"--threads=1", "--seed=1", "--memory=64", "--evaluator=playouts"};
  for (const std::string_view word : split(arguments)) words.emplace_back(word);
  Options options = read_options(engine_line(words));
  if (!options.search.custom_network) options.search.custom_network = frozen_network();
  return options;
}

Game game_with(std::string_view arguments) { return Game(options_from(arguments).game); }

Game from_diagram(std::string_view diagram, std::string_view arguments) {
  std::vector<std::string_view> rows = split(trimmed(diagram), "\n");
  std::map<char, Bitboard> marked;
  BoardSize size{0, static_cast<int>(rows.size())};
  for (int y = 0; y < size.height; ++y) {
    size.width = 0;
    for (const std::string_view cell : split(rows[size.height - 1 - y])) {
      marked[cell[0]].add({size.width++, y});
    }
  }
  const auto list = [&](char mark) {
    return fmt::format("{}", fmt::join(split(to_string(marked[mark])), ","));
  };
  std::string implied = "--size " + to_string(size);
  const bool has_treasures = marked['*'].any();
  if (has_treasures) implied += " --variant treasure --treasures " + list('*');
  if (marked['+'].any()) {
    implied += fmt::format(" --variant {} --eggs 0 --nests {}", has_treasures ? "hoard" : "balaur",
                           list('+'));
  }
  Game game = game_with(fmt::format("{} {}", implied, arguments));
  game.set_up({{}, {{marked['X'], marked['O']}}, std::nullopt});
  return game;
}

Game after(Game game, std::string_view moves) {
  const auto words = split(moves);
  for (std::size_t i = 0; i < words.size(); i += 2) {
    game.play(parse_color(words[i]), parse_move(words.at(i + 1)));
  }
  return game;
}

GameSpec random_spec(Random& random) {
  for (;;) {
    const GameSpec spec = unchecked_random_spec(random);
    try {
      spec.layout();
      return spec;
    } catch (const Refusal&) {
      continue;
    }
  }
}

Move random_move(const Game& game, Color color, Random& random) {
  const std::vector<Point> legal = reading_order(game.legal_points(color));
  return legal.empty() || random.below(40) == 0 ? Move::pass() : random.pick(legal);
}

std::string case_path(std::string_view name) { return fmt::format("{}/{}", FAFNIR_TEST_DIR, name); }

std::string read_case(std::string_view name) { return system::read_file(case_path(name), 1 << 20); }

TemporaryFolder::TemporaryFolder()
    : folder_(std::filesystem::temp_directory_path() /
              fmt::format("fafnir-test-{}", std::random_device()())) {
  std::filesystem::create_directory(folder_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view contents) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << contents;
  return path(name);
}

}  // namespace fafnir::test
