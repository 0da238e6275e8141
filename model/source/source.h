#pragma once

#include "model/system/input_file.h"

#include <stop_token>

namespace h5loupe::source
{

/// One range to read, and what came of it.
struct Read {
    std::uint64_t offset = 0;
    std::span<std::uint8_t> into;

    /// Falls short where the source ends, and where it fails.
    std::size_t got = 0;
    /// Why the bytes from `offset + got` on could not be read, such as "Input/output error". Unset at the end.
    std::optional<std::string> failure;

    /// A source that may keep its reader waiting gives up when this is stopped.
    const std::stop_token* stop = nullptr;
};

struct Range {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

class Remote;
struct MemberSet;

/// Differs whenever the bytes may have changed.
using Identity = system::FileStamp;

/// Where a file's bytes come from. Threads share one.
class Source
{
public:
    virtual ~Source() = default;

    /// What the user called it; a URL without its secrets.
    virtual const std::filesystem::path& path() const = 0;

    /// These two are asked afresh each time, as a writer may be at work.
    virtual Identity identity() const = 0;
    std::uint64_t size() const { return identity().size; }

    /// Answers every read of the batch, in any order. One that fails does not stop the others.
    virtual void read(std::span<Read> batch) const = 0;

    /// Asks for bytes that will soon be read, and returns at once.
    virtual void fetchAhead(std::span<const Range> /*ranges*/) const {}

    /// Null unless the bytes come from a server.
    virtual const Remote* remote() const { return nullptr; }
    /// Null unless they are joined from several files.
    virtual const MemberSet* set() const { return nullptr; }

    Read readAt(std::uint64_t offset, std::span<std::uint8_t> into) const
    {
        Read only{offset, into};
        read({&only, 1});
        return only;
    }
};

} // namespace h5loupe::source
