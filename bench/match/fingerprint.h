#pragma once

#include <map>
#include <string>

namespace fafnir::match {

/// What an engine is made of: a checksum for each part, such as "network" or "file 'gtp.cfg'".
using Fingerprint = std::map<std::string, std::string>;

/// The programs and files that a shell command names, without the logs that it writes.
Fingerprint files_named_by(const std::string& command);

}  // namespace fafnir::match
