#include "model/protocol/memory_budget.h"

#include "model/base/text.h"
#include "model/base/typed_number.h"
#include "model/content/chunk_loading.h"

#include <fmt/format.h>

namespace h5loupe::protocol
{

Result<std::uint64_t> parseMemory(std::string_view typed)
{
    Result<std::uint64_t> bytes = typed.empty() ? content::Workroom::usualMemory : parseSize(typed);
    if (!bytes)
        return fail(fmt::format("The memory is no size: {}.", bytes.error().message));
    if (*bytes < 1 << 20)
        return fail(
            fmt::format("The memory is {}, and must be 1 MiB or more. Is its unit missing?", formatBytes(*bytes)));
    return bytes;
}

} // namespace h5loupe::protocol
