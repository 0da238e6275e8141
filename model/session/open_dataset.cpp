#include "model/session/open_dataset.h"

#include "model/base/enum_table.h"
#include "model/base/text.h"
#include "model/browse/object.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace h5loupe::session
{
namespace
{

std::string sentenceOnSources(const format::File& file, format::Address object, const std::stop_token& stop)
{
    constexpr std::size_t mostNamed = 5;
    const auto details = browse::describeObject(file, object, stop).dataset;
    if (!details || details->sources.empty())
        return {};
    const std::span<const std::string> sources = details->sources;
    const std::size_t named = std::min(sources.size(), mostNamed);
    return fmt::format(" It names {}{}.", fmt::join(sources.first(named), ", "),
                       named < sources.size() ? fmt::format(" and {} more", formatCount(sources.size() - named)) : "");
}

} // namespace

tl::expected<DatasetPointer, format::Phrase> openDataset(const FilePointer& file, format::Address object,
                                                         const std::stop_token& stop)
{
    using Kind = values::Refusal::Kind;
    const auto dataset = values::DatasetValues::open(*file, object);
    if (dataset)
        return DatasetPointer(std::make_shared<std::pair<FilePointer, DatasetPointer>>(file, *dataset), dataset->get());
    format::Phrase reason = dataset.error().message;
    if (isAnyOf(dataset.error().kind, Kind::Virtual, Kind::External))
        reason += sentenceOnSources(*file, object, stop);
    return tl::unexpected(std::move(reason));
}

std::optional<std::uint64_t> costlyChunkBytes(const values::DatasetValues& dataset)
{
    constexpr std::uint64_t largestUnasked = std::uint64_t{256} << 20;
    const format::ObjectContent& object = dataset.object();
    const std::uint64_t bytes = object.isChunked() && object.filters ? object.layout->chunkBytes() : 0;
    return bytes > largestUnasked ? std::optional(bytes) : std::nullopt;
}

std::function<std::optional<std::string>(format::Address)> pathsIn(const Document& document)
{
    return [scan = document.isScanCurrent() ? document.scan() : nullptr](format::Address object) {
        return scan != nullptr ? scan->pathOf(scan->find(object)) : std::nullopt;
    };
}

} // namespace h5loupe::session
