#include "rules/variants/variant.h"

#include <string>

#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir {

Variant parse_variant(std::string_view name) {
  std::string known;
  for (const Variant& variant : variants) {
    if (variant.name == lower_case(name)) return variant;
    known += known.empty() ? "" : ", ";
    known += variant.name;
  }
  throw Refusal("unknown variant " + quote(name) + ": use one of " + known);
}

}  // namespace fafnir
