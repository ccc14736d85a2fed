// Puts bytes in the place of either file of a match's folder. Whatever is accepted must be
// summarised, and each of its games must be written and read back the same.

#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "bench/match/gathering.h"
#include "bench/match/summary.h"
#include "rules/base/refusal.h"

namespace {

using namespace fafnir;
using namespace fafnir::match;

void try_folder(std::string_view terms, std::string_view games) {
  static const std::filesystem::path folder = "match-fuzzer-" + std::to_string(getpid());
  system::make_folder(folder);
  std::ofstream(folder / "match.json") << terms;
  std::ofstream(folder / "games.jsonl") << games;
  std::optional<Gathering> results;
  try {
    results = gather({folder});
    what_is_missing(*results);
  } catch (const Refusal&) {
  }
  std::filesystem::remove_all(folder);
  if (!results) return;
  to_text(results->manifest);
  const Sprt sprt{{0, 30}};
  const std::string text = summary_as_text(results->records, sprt);
  if (text.find("nan ") != std::string::npos) std::abort();
  if (summary_as_json(results->records, sprt).front() != '{') std::abort();
  for (const auto& [number, record] : results->records) {
    const std::string line = to_line(record);
    if (to_line(parse_record(line)) != line) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const std::string sound_terms = to_text({describe({})});
  try_folder({data, size}, "");
  try_folder(sound_terms, {data, size});
  return 0;
}
