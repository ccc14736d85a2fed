#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "app/engine_options.h"
#include "rules/base/random.h"
#include "rules/game.h"

namespace fafnir::test {

/// Tests of logic use this network, which never changes, and not the built-in one.
const std::shared_ptr<const Network>& frozen_network();
CommandLine engine_line(const std::vector<std::string>& words);
/// Options as on the command line, after those for a quick and repeatable search.
Options options_from(std::string_view arguments);
Game game_with(std::string_view arguments);

/// X is Black, O White, * a treasure and + a nest; the last two choose the variant. With dragons
/// nobody has an egg, unless `arguments` say so.
Game from_diagram(std::string_view diagram, std::string_view arguments = "");

/// Plays moves such as "b C3 w pass".
Game after(Game game, std::string_view moves);

/// Every variant and rule set, on small and odd boards as well as standard ones.
GameSpec random_spec(Random& random);
/// Mostly a legal stone, if there is one.
Move random_move(const Game& game, Color color, Random& random);

std::string case_path(std::string_view name);
std::string read_case(std::string_view name);

/// A folder that is removed with everything in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string path(std::string_view name) const { return (folder_ / name).string(); }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace fafnir::test
