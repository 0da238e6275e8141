#include "model/system/child_process.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace h5loupe::system
{
namespace
{

Error cannotStart(const std::filesystem::path& program, int code)
{
    return {fmt::format("Cannot start {}: {}.", printable(program.string()), std::strerror(code))};
}

} // namespace

Result<ChildProcess> ChildProcess::start(const std::filesystem::path& program)
{
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return tl::unexpected(cannotStart(program, errno));
    Descriptor ours(ends[0]);
    const Descriptor theirs(ends[1]);

    std::string name = program;
    const std::array<char*, 2> words{name.data(), nullptr};
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, theirs.number(), STDOUT_FILENO);
    pid_t id = 0;
    const int failure = ::posix_spawn(&id, program.c_str(), &actions, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        return tl::unexpected(cannotStart(program, failure));
    return ChildProcess(id, std::move(ours));
}

ChildProcess::ChildProcess(ChildProcess&& other) noexcept
    : m_id(std::exchange(other.m_id, 0)), m_channel(std::move(other.m_channel)), m_unread(std::move(other.m_unread))
{
}

tl::expected<std::string, ChildProcess::Silence> ChildProcess::readLine(std::chrono::milliseconds patience)
{
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + patience;
    std::size_t end = m_unread.find('\n');
    while (end == std::string::npos) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
        pollfd channel{m_channel.number(), POLLIN, 0};
        const int ready = ::poll(&channel, 1, left > 0 ? static_cast<int>(left) : 0);
        if (ready == 0)
            return tl::unexpected(Silence::TimedOut);
        if (ready < 0 && errno == EINTR)
            continue;
        std::array<char, 16384> buffer;
        const ssize_t got = ::read(m_channel.number(), buffer.data(), buffer.size());
        if (got <= 0)
            return tl::unexpected(Silence::Ended);
        const std::size_t searched = m_unread.size();
        m_unread.append(buffer.data(), static_cast<std::size_t>(got));
        end = m_unread.find('\n', searched);
    }
    std::string line = m_unread.substr(0, end);
    m_unread.erase(0, end + 1);
    return line;
}

std::string ChildProcess::kill()
{
    if (m_id == 0)
        return "an earlier request to stop";
    int status = 0;
    ::kill(m_id, SIGKILL);
    ::waitpid(std::exchange(m_id, 0), &status, 0);
    if (WIFSIGNALED(status))
        return fmt::format("signal {} ({})", WTERMSIG(status), ::strsignal(WTERMSIG(status)));
    return fmt::format("exit status {}", WEXITSTATUS(status));
}

Error become(const std::filesystem::path& program)
{
    ::execl(program.c_str(), program.c_str(), nullptr);
    return cannotStart(program, errno);
}

} // namespace h5loupe::system
