#include "bench/match/manifest.h"

#include <fmt/format.h>

#include "engine/system/files.h"
#include "gtp/format/json_text.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::match {
namespace {

/// Comparing values recurses, so what lies deeper than any field is dropped.
bool is_shallow(int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*value*/) {
  return depth <= 3;
}

Manifest parse_manifest(const nlohmann::json& fields) try {
  if (!fields.is_object() || !fields.contains("version")) throw Refusal("it describes no match");
  const nlohmann::json& version = fields["version"];
  require_version(version.is_primitive() ? version.dump() : version.type_name(), "the version",
                  Manifest::format_version);
  Manifest manifest{describe({})};
  for (const auto& [name, value] : manifest.terms.items()) {
    if (!fields.contains(name)) throw Refusal("it lacks " + quote(name));
    value = fields[name];
  }
  if (version == 1) {
    manifest.defaults = {Manifest::moving_defaults.begin(), Manifest::moving_defaults.end()};
  } else {
    fields.at("defaults").get_to(manifest.defaults);
    fields.at("fingerprints").get_to(manifest.fingerprints);
    fields.at("shards").get_to(manifest.shards);
  }
  return manifest;
} catch (const nlohmann::json::exception& error) {
  throw Refusal(error.what());
}

}  // namespace

system::Path manifest_path(const system::Path& folder) { return folder / "match.json"; }

Manifest read_manifest(const system::Path& folder) {
  const std::string path = manifest_path(folder).string();
  const std::string text = system::read_file(path, 1 << 20);
  try {
    return parse_manifest(nlohmann::json::parse(text, is_shallow, false));
  } catch (const Refusal& refusal) {
    throw Refusal(quote(path) + ": " + refusal.what());
  }
}

std::string to_text(const Manifest& manifest) {
  nlohmann::json fields = manifest.terms;
  fields["version"] = Manifest::format_version;
  fields["defaults"] = manifest.defaults;
  fields["fingerprints"] = manifest.fingerprints;
  fields["shards"] = manifest.shards;
  return json_text(fields, 2) + '\n';
}

void refuse_other_term(const system::Path& folder, std::string_view term) {
  throw Refusal(fmt::format("{} holds another match: {} differs in its match.json",
                            quote(folder.string()), quote(term)));
}

Manifest combined(const system::Path& folder, Manifest stored, const Manifest& other) {
  for (const auto& [name, value] : other.terms.items()) {
    if (stored.terms[name] != value) refuse_other_term(folder, name);
  }
  for (const Side side : {0, 1}) {
    for (const auto& [part, sum] : other.fingerprints[side]) {
      if (stored.fingerprints[side].emplace(part, sum).first->second == sum) continue;
      throw Refusal(fmt::format(
          "{} holds the games of another engine: the {} engine's {} has changed. Put that back, "
          "or keep the matches in separate folders with --out",
          quote(folder.string()), side == 0 ? "first" : "second", part));
    }
  }
  stored.shards.insert(other.shards.begin(), other.shards.end());
  return stored;
}

}  // namespace fafnir::match
