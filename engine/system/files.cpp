#include "engine/system/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "engine/system/system.h"
#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir::system {
namespace {

[[noreturn]] void fail(std::string_view verb, const std::string& path, std::string_view cause) {
  throw Refusal(fmt::format("cannot {} {}: {}", verb, quote(path), cause));
}

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

std::string read_file(const std::string& path, std::size_t largest) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) fail("read", path, last_error());
  if (!S_ISREG(status.st_mode)) fail("read", path, "it is not a regular file");
  std::string contents;
  for (ssize_t got = 1; got != 0;) {
    if (std::max<std::size_t>(status.st_size, contents.size()) > largest) {
      fail("read", path, fmt::format("it is larger than {} MB", largest >> 20));
    }
    got = read_some(file.number(), contents);
    if (got < 0 && !should_retry()) fail("read", path, last_error());
  }
  return contents;
}

void replace_file(const std::string& path, std::string_view contents) {
  // Through a symbolic link, it is the target that is replaced.
  std::error_code error;
  const std::string target = std::filesystem::weakly_canonical(path, error).string();
  if (error) fail("write", path, error.message());
  struct stat old {};
  const bool exists = stat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) fail("write", path, "it is not a regular file");
  if (exists && access(target.c_str(), W_OK) != 0) fail("write", path, last_error());

  const std::string draft = std::filesystem::path(target).replace_filename(
      fmt::format(".fafnir-{}-{}.tmp", getpid(), steady_seconds()));
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file.is_open()) fail("write", path, last_error());
  if (exists) fchmod(file.number(), old.st_mode & 0777);
  if (!write_all(file.number(), contents) || fsync(file.number()) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const std::string cause = last_error();
    unlink(draft.c_str());
    fail("write", path, cause);
  }
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) fail("make", path, error.message());
}

Journal::Journal(const std::string& path)
    : path_(path), file_(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (!file_.is_open()) fail("write", path, last_error());
  // Some network file systems have no locks, which is no reason to refuse them.
  if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail("write", path, "another process is writing it");
  }
}

void Journal::cut_to(std::size_t bytes) {
  if (ftruncate(file_.number(), static_cast<off_t>(bytes)) != 0) fail("write", path_, last_error());
}

void Journal::append(std::string_view text) {
  const off_t before = lseek(file_.number(), 0, SEEK_END);
  if (write_all(file_.number(), text) && fsync(file_.number()) == 0) return;
  const std::string cause = last_error();
  cut_to(before);
  fail("write", path_, cause);
}

}  // namespace fafnir::system
