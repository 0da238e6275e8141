#pragma once

#include "model/base/result.h"
#include "model/system/descriptor.h"

#include <chrono>
#include <filesystem>
#include <string>

namespace h5loupe::system
{

/// A child whose standard input and output carry lines. It is killed when this goes out of scope.
class ChildProcess
{
public:
    enum class Silence { TimedOut, Ended };

    static Result<ChildProcess> start(const std::filesystem::path& program);
    ChildProcess(ChildProcess&& other) noexcept;
    ChildProcess& operator=(ChildProcess&&) = delete;
    ~ChildProcess() { kill(); }

    bool writeLine(const std::string& line) const { return m_channel.writeAll(line + '\n'); }
    tl::expected<std::string, Silence> readLine(std::chrono::milliseconds patience);

    /// Ends the child if it still runs, and says how it ended, such as "signal 11 (Segmentation fault)".
    std::string kill();

private:
    ChildProcess(int id, Descriptor channel) : m_id(id), m_channel(std::move(channel)) {}

    int m_id;
    Descriptor m_channel;
    std::string m_unread;
};

/// Puts the program in the place of this process, and returns only if that fails.
Error become(const std::filesystem::path& program);

} // namespace h5loupe::system
