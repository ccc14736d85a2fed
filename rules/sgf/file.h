#pragma once

#include <string>
#include <string_view>

// What can be told of a file before it is parsed.

namespace fafnir::sgf {

/// The file in UTF-8. It is decoded before it is parsed, because in East Asian encodings the second
/// byte of a character can look like `\\` or `]`.
std::string decoded(std::string_view file);

/// Refuses the records of the Go servers that do not write SGF, and names their format.
void refuse_other_formats(std::string_view text);

}  // namespace fafnir::sgf
