// Feeds bytes to the SGF reader. Whatever it accepts must be saved and loaded back the same.

#include <cstdlib>

#include "rules/base/refusal.h"
#include "rules/sgf/sgf.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace fafnir;
  GameSpec in_force;
  in_force.set_variant(variants[size % variants.size()].name);
  std::string saved;
  try {
    const sgf::Record record = sgf::read({data, size}, in_force);
    if (sgf::write(record.game, record.notes).find("\n\n") != std::string::npos) std::abort();
    saved = sgf::write(record.game);
  } catch (const Refusal&) {
    return 0;
  }
  if (sgf::write(sgf::read(saved, {}).game) != saved) std::abort();
  return 0;
}
