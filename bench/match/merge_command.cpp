#include "bench/match/merge_command.h"

#include "bench/match/archive.h"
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
  Results all{read_results(line.words().front()).terms, {}};
  std::map<int, std::string> sources;
  for (const std::string& folder : line.words()) {
    Results part = read_results(folder);
    require_same_terms(folder, part.terms, all.terms);
    for (const auto& [number, record] : part.records) sources.emplace(number, folder);
    all.records.merge(part.records);
  }
  read_sprt(line);  // Refuses a wrong value before anything is written.
  if (const auto out = line.value("out")) {
    Archive archive(*out, all.terms);
    for (const auto& [number, record] : all.records) {
      if (!archive.records().contains(number))
        archive.add({record, read_sgf(sources[number], number)});
    }
    all.records = archive.records();
  }
  system::print(summary(line, all.records));
}

}  // namespace fafnir::match
