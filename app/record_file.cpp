#include "app/record_file.h"

#include "engine/system/files.h"
#include "rules/base/text.h"
#include "rules/sgf/twogtp.h"

namespace fafnir {

void open_record(GameSession& session, const CommandLine& line, const std::string& path) {
  const std::string file = system::read_file(path, sgf::largest_file);
  try {
    const sgf::Tree tree = sgf::parse(file).tree;
    const auto suggested = sgf::game_in_twogtps_comment(tree[tree.games().front()]);
    if (suggested && !line.has("variant")) session.start(*suggested);
    session.read_sgf(file);
  } catch (const Refusal& refusal) {
    throw Refusal(quote(path) + ": " + refusal.what());
  }
}

}  // namespace fafnir
