#pragma once

#include "model/source/source.h"

#include <memory>
#include <stdexcept>

namespace h5loupe::source
{

/// Thrown by a read that a server did not answer as it should. That says nothing about the file, so it must not pass
/// for a failed read, which is damage.
class ServerFault : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

struct Traffic {
    std::uint64_t requests = 0;
    std::uint64_t bytes = 0;
    /// The sentence of the first ServerFault. No request is made after it.
    std::optional<std::string> fault;
};

/// What a source on a server offers beside its bytes.
class Remote
{
public:
    static constexpr unsigned requestsAtOnce = 32;

    virtual ~Remote() = default;

    /// With its secrets: for the worker, and never to be shown.
    virtual const std::string& url() const = 0;
    virtual Traffic traffic() const = 0;
    /// The file as the server has it now.
    virtual Result<std::shared_ptr<const Source>> openAgain(const std::stop_token& stop) const = 0;
};

} // namespace h5loupe::source
