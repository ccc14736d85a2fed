#include "engine/shard.h"

#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir {

Shard Shard::parse(std::string_view text) {
  constexpr int most_shards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) throw Refusal("write K/N, as in 1/4");
  const int count = parse_int(text.substr(slash + 1), "N", 1, most_shards);
  return {parse_int(text.substr(0, slash), "K", 1, count) - 1, count};
}

}  // namespace fafnir
