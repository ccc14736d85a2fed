#pragma once

#include <string>
#include <string_view>

// Every call to the operating system is made in this folder. What differs is in posix/ and
// windows/.

namespace fafnir::system {

/// Seconds from some fixed moment, on a clock that is never set back.
double steady_seconds();
double cpu_seconds();
/// The absolute path of the running program.
std::string program_path();

/// Whether the program has a console of its own, which only Windows gives it.
bool was_double_clicked();

/// Call it first. The standard streams then carry bytes as they are, and a write to a closed pipe
/// or past a file size limit fails instead of killing the process.
void prepare_process();
/// Appends what has arrived on stdin, waiting for something if `wait`. False at the end of input.
bool read_stdin(std::string& buffer, bool wait);
/// False if nobody is listening any more.
bool write_stdout(std::string_view text);
/// The same, but a failure throws.
void print(std::string_view text);
bool stderr_is_terminal();
/// Drops the text rather than wait for a reader who may never come.
void write_stderr(std::string_view text);

}  // namespace fafnir::system
