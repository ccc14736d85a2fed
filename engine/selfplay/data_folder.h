#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/system/path.h"
namespace fafnir::selfplay {

/// Where self-play keeps its files, as docs/training.md describes it.
class DataFolder {
 public:
  /// A file is the unit of work: it is written whole or not at all, and depends only on the
  /// options, the seed and its number. So shards, threads and restarts all make the same files.
  static constexpr int games_per_file = 20;
  /// The options that shape the games, by name.
  using Recipe = std::map<std::string, std::string>;

  /// Makes the folder. Refuses one that was made by another recipe.
  DataFolder(system::Path path, const Recipe& recipe);

  /// The seed that has the most files here.
  std::optional<std::uint64_t> main_seed() const;
  int games_in(std::uint64_t seed, int file) const;
  void write(std::uint64_t seed, int file, int games, std::string_view contents) const;

 private:
  system::Path data_path(std::uint64_t seed, int file) const;
  system::Path count_path(std::uint64_t seed, int file) const;

  system::Path path_;
};

}  // namespace fafnir::selfplay
