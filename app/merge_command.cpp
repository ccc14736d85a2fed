#include "app/match_output.h"
#include "app/subcommands.h"
#include "bench/match/gathering.h"
#include "engine/system/system.h"

namespace fafnir {
namespace {

void merge_matches(const CommandLine& line) {
  if (line.words().empty()) throw Refusal("give the folders of a match");
  const MatchOutput output = MatchOutput::options().read(line);
  std::vector<std::string> folders = line.words();
  if (output.folder && system::exists(match::manifest_path(*output.folder))) {
    folders.push_back(*output.folder);
  }
  const match::Gathering all = match::gather(folders);
  if (output.folder) copy_games(all, *output.folder);
  system::write_stderr(what_is_missing(all));
  output.print_summary(all.records);
}

}  // namespace

Subcommand merge_command() {
  return {"merge",
          "merge FOLDER...",
          "add up the shards of a match",
          Subcommand::any_number,
          {MatchOutput::options().group()},
          merge_matches};
}

}  // namespace fafnir
