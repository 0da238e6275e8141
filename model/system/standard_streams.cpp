#include "model/system/standard_streams.h"

#include "model/base/text.h"
#include "model/system/input_file.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <tuple>
#include <unistd.h>

namespace h5loupe::system
{

void makeFailedWritesErrors()
{
    // A handler, unlike SIG_IGN, is not passed on to the programs that this one starts.
    std::signal(SIGXFSZ, [](int) {});
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // The lowest free number is the closed one. Opened the wrong way round, it still fails when used.
        if (::fcntl(stream, F_GETFD) < 0)
            std::ignore = ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

Result<void> flushStandardOutput()
{
    if (std::fflush(stdout) != 0)
        return tl::unexpected(cannotWriteOutput(std::strerror(errno)));
    if (std::ferror(stdout) != 0)
        return tl::unexpected(cannotWriteOutput("a part of it was lost"));
    return {};
}

Error cannotWriteOutput(std::string_view reason)
{
    return {fmt::format("Cannot write the output: {}.", reason)};
}

Result<std::string> readWholeInput(const std::filesystem::path& path, std::uint64_t limit, Pipes pipes)
{
    std::error_code ignored;
    if (pipes == Pipes::Refused || (path != "-" && !std::filesystem::is_other(path, ignored)))
        return readWholeFile(path, limit);
    const auto cannotRead = [&](std::string_view reason) {
        return fail(fmt::format("Cannot read {}: {}.", inputName(path), reason));
    };
    const Descriptor stream(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                        : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (stream.number() < 0)
        return cannotRead(std::strerror(errno));
    std::string content;
    std::array<char, 65536> buffer{};
    while (content.size() <= limit) {
        const ssize_t got = ::read(stream.number(), buffer.data(), buffer.size());
        if (got == 0)
            return content;
        if (got > 0)
            content.append(buffer.data(), static_cast<std::size_t>(got));
        else if (errno != EINTR)
            return cannotRead(std::strerror(errno));
    }
    return cannotRead("it holds more than the limit of " + formatBytes(limit));
}

std::string inputName(const std::filesystem::path& path)
{
    return path == "-" ? "standard input" : printable(path.string());
}

bool standardOutputIsTerminal()
{
    return ::isatty(STDOUT_FILENO) != 0;
}

bool standardErrorIsTerminal()
{
    return ::isatty(STDERR_FILENO) != 0;
}

} // namespace h5loupe::system
