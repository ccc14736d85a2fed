#include "bench/match/merge_command.h"

#include "bench/match/gathering.h"
#include "bench/match/summary.h"
#include "engine/system/system.h"
#include "rules/text.h"

namespace fafnir::match {

std::vector<OptionHelp> merge_options() {
  return {{"out", "FOLDER", "where the games go"},
          {"sprt", "LOW,HIGH", "test which of two Elo differences holds"},
          {"json", "", "print the summary as one JSON object"}};
}

std::optional<Sprt> read_sprt(const CommandLine& line) {
  std::optional<Sprt> sprt;
  line.with("sprt", [&](std::string_view text) {
    constexpr double most = 1000;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) throw Refusal("write two Elo differences, as in 0,30");
    const auto [low, high] = std::pair(text.substr(0, comma), text.substr(comma + 1));
    sprt = Sprt{{parse_number(low, "Elo", -most, most), parse_number(high, "Elo", -most, most)}};
    if (sprt->elo.low >= sprt->elo.high) throw Refusal("the lower difference comes first");
  });
  return sprt;
}

std::string summary(const CommandLine& line, const Records& records) {
  return (line.has("json") ? summary_as_json : summary_as_text)(records, read_sprt(line));
}

void merge_matches(const CommandLine& line) {
  if (line.words().empty()) throw Refusal("give the folders of a match");
  read_sprt(line);  // Refuses a wrong value before anything is written.
  const std::optional<std::string> out = line.value("out");
  std::vector<std::string> folders = line.words();
  if (out && system::exists(manifest_path(*out))) folders.push_back(*out);
  const Gathering all = gather(folders);
  if (out) copy_games(all, *out);
  system::write_stderr(what_is_missing(all));
  system::print(summary(line, all.records));
}

}  // namespace fafnir::match
