#pragma once

#include "model/base/result.h"

#include <cstdint>
#include <filesystem>

namespace h5loupe::system
{

/// Call first in main(). A write to a stream that was closed, or past the limit on a file's size, then fails like any
/// other. Otherwise the one would land in the next file opened, and the other would kill the program.
void makeFailedWritesErrors();

/// Fails if anything printed so far did not arrive.
Result<void> flushStandardOutput();

/// "Cannot write the output: reason."
Error cannotWriteOutput(std::string_view reason);

bool standardErrorIsTerminal();
bool standardOutputIsTerminal();

/// A pipe may keep its reader waiting, so only the command line takes one.
enum class Pipes { Refused, Allowed };

/// The whole of a small input; one larger than `limit` is refused. With pipes allowed, "-" is standard input.
Result<std::string> readWholeInput(const std::filesystem::path& path, std::uint64_t limit, Pipes pipes);

/// What to call that input in a message.
std::string inputName(const std::filesystem::path& path);

} // namespace h5loupe::system
