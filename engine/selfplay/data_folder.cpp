#include "engine/selfplay/data_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "engine/system/files.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::selfplay {
namespace {

constexpr int recipe_version = 1;
constexpr std::size_t largest_note = 1 << 20;

std::string recipe_text(const DataFolder::Recipe& recipe) {
  const nlohmann::json fields{{"version", recipe_version}, {"options", recipe}};
  return fields.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

DataFolder::Recipe parse_recipe(const std::string& text, const std::string& path) try {
  const nlohmann::json fields = nlohmann::json::parse(text);
  require_version(std::to_string(fields.at("version").get<int>()), quote(path) + ": the version",
                  recipe_version);
  return fields.at("options").get<DataFolder::Recipe>();
} catch (const nlohmann::json::exception& error) {
  throw Refusal(quote(path) + ": " + error.what());
}

void require_same_recipe(const std::string& path, DataFolder::Recipe wanted) {
  DataFolder::Recipe stored = parse_recipe(system::read_file(path, largest_note), path);
  wanted = parse_recipe(recipe_text(wanted), path);
  DataFolder::Recipe either = stored;
  either.insert(wanted.begin(), wanted.end());
  for (const auto& [name, value] : either) {
    if (stored[name] == wanted[name]) continue;
    throw Refusal(fmt::format(
        "{} says that the games there were made with {}: give the same options, or another --out",
        quote(path),
        stored[name].empty() ? "no --" + name : "--" + name + ' ' + quote(stored[name])));
  }
}

}  // namespace

DataFolder::DataFolder(system::Path path, const Recipe& recipe) : path_(std::move(path)) {
  const std::string recipe_path = (path_ / "selfplay.json").string();
  if (system::exists(recipe_path)) {
    require_same_recipe(recipe_path, recipe);
  } else {
    system::make_folder(path_);
    system::replace_file(recipe_path, recipe_text(recipe));
  }
}

std::optional<std::uint64_t> DataFolder::main_seed() const {
  std::map<std::uint64_t, int> files;
  for (const std::string& name : system::list_folder(path_)) {
    std::uint64_t seed = 0;
    const char* end = std::from_chars(name.data(), name.data() + name.size(), seed).ptr;
    if (end != name.data() && *end == '-' && name.ends_with(".fdata")) ++files[seed];
  }
  if (files.empty()) return std::nullopt;
  return std::ranges::max_element(files, {}, [](const auto& entry) { return entry.second; })->first;
}

int DataFolder::games_in(std::uint64_t seed, int file) const {
  if (!system::exists(data_path(seed, file))) return 0;
  const std::string path = count_path(seed, file).string();
  if (!system::exists(path)) return games_per_file;
  return parse_int(trimmed(system::read_file(path, largest_note)), quote(path), 0, games_per_file);
}

/// In such an order that a kill never leaves a file with fewer games than its count says.
void DataFolder::write(std::uint64_t seed, int file, int games, std::string_view contents) const {
  const std::string count = count_path(seed, file).string();
  if (games < games_per_file && !system::exists(count)) system::replace_file(count, "0\n");
  system::replace_file(data_path(seed, file), contents);
  if (games < games_per_file) return system::replace_file(count, fmt::format("{}\n", games));
  system::remove_file(count);
}

system::Path DataFolder::data_path(std::uint64_t seed, int file) const {
  return path_ / fmt::format("{}-{:05}.fdata", seed, file + 1);
}

/// Only a short file has one.
system::Path DataFolder::count_path(std::uint64_t seed, int file) const {
  return path_ / fmt::format(".{}-{:05}.games", seed, file + 1);
}

}  // namespace fafnir::selfplay
