#include "model/filter/failure.h"

#include "model/base/text.h"
#include "model/format/message/filter_registry.h"

#include <fmt/format.h>

namespace h5loupe::filter
{

std::string toText(const Failure& failure)
{
    const std::uint16_t id = failure.filterId.value_or(0);
    const format::RegisteredFilter* registered = format::findRegisteredFilter(id);
    const std::string name = registered ? std::string(registered->name) : fmt::format("filter {}", id);
    switch (failure.kind) {
    case FailureKind::Corrupt:
        return fmt::format("its {} stream is corrupt", name);
    case FailureKind::ChecksumMismatch:
        return fmt::format("its {} checksum does not match", name);
    case FailureKind::WrongSize:
        if (!failure.foundBytes)
            return fmt::format("it unpacks to more than its {}", countOf(failure.wantedBytes, "byte"));
        return fmt::format("it unpacks to {} instead of {}", countOf(*failure.foundBytes, "byte"),
                           formatCount(failure.wantedBytes));
    case FailureKind::BadParameters:
        return fmt::format("its {} filter has impossible parameters", name);
    case FailureKind::UnknownFilter:
        return fmt::format("it is filtered with {}, which h5loupe cannot unpack", name);
    case FailureKind::TooLarge:
        break;
    }
    return fmt::format("its {} are too many to unpack in memory", countOf(failure.wantedBytes, "byte"));
}

} // namespace h5loupe::filter
