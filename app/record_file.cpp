#include "app/record_file.h"

#include "engine/system/files.h"
#include "rules/base/text.h"
#include "rules/sgf/twogtp.h"

namespace fafnir {

void open_record(GameSession& session, const CommandLine& line, const std::string& path) {
  const std::string file = system::read_file(path, sgf::largest_file);
  try {
    sgf::ParsedFile parsed = sgf::parse(file);
    const sgf::Tree& tree = parsed.tree;
    const auto suggested = sgf::game_in_twogtps_comment(tree[tree.games().front()]);
    if (suggested && !line.has("variant")) session.start(*suggested);
    session.open(std::move(parsed));
  } catch (const Refusal& refusal) {
    throw Refusal(quote(path) + ": " + refusal.what());
  }
}

}  // namespace fafnir
