#pragma once

#include <string>

namespace fafnir::system {

/// Lets a server take its port again at once after a restart, but never share it with another.
void reuse_address(int socket);

/// Does not wait for the browser. False if there is nothing to start one with.
bool open_in_browser(std::string url);

}  // namespace fafnir::system
