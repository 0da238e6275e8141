#include "model/format/message/virtual_mappings.h"

#include "model/base/text.h"
#include "model/format/core/checksum.h"
#include "model/format/core/dimensions.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

enum class SelectionType : std::uint8_t { None = 0, Points = 1, Hyperslabs = 2, All = 3 };

struct Selection {
    /// Unknown for everything, and for a pattern without limit.
    std::optional<std::uint64_t> elements;
    std::vector<std::uint64_t> reach;
};

Selection decodeRegularHyperslab(Cursor& cursor, std::uint32_t rank, std::size_t width)
{
    Selection selection{1};
    for (std::uint32_t axis = 0; axis < rank && cursor.ok(); ++axis) {
        const auto group = cursor.group("dimension", "The pattern in one dimension.", axis);
        const std::uint64_t start = cursor.number(width, "start", "The first element.");
        const std::uint64_t stride = cursor.number(width, "stride", "The step from one block to the next.");
        const std::array pattern{cursor.numberOrAllOnes(width, "count", "The number of blocks.", "unlimited"),
                                 cursor.numberOrAllOnes(width, "block", "The elements of each block.", "unlimited")};
        cursor.summarise([&] { return fmt::format("{} from {}, every {}", shapeText(pattern), start, stride); });
        const auto [count, block] = pattern;
        if (count == allOnes || block == allOnes)
            selection.elements.reset();
        else if (selection.elements)
            selection.elements = cappedProduct(*selection.elements, cappedProduct(count, block));
        const bool isBounded = count != allOnes && block != allOnes && count > 0 && block > 0;
        selection.reach.push_back(isBounded ? cappedSum(cappedSum(start, block), cappedProduct(count - 1, stride)) : 0);
    }
    return selection;
}

/// Each block is its first element, then its last. A point is its own last.
Selection measureBlocks(Cursor& cursor, Bytes coordinates, std::size_t rank, std::size_t width, bool arePoints)
{
    Selection selection{0, std::vector<std::uint64_t>(rank)};
    const std::size_t lastAt = arePoints ? 0 : rank * width;
    for (; !coordinates.empty(); coordinates = coordinates.subspan(lastAt + rank * width)) {
        std::uint64_t elements = 1;
        for (std::size_t axis = 0; axis < rank; ++axis) {
            const std::uint64_t first = littleEndian(coordinates.subspan(axis * width, width));
            const std::uint64_t last = littleEndian(coordinates.subspan(lastAt + axis * width, width));
            if (last < first) {
                cursor.flag(FaultCode::OutOfRange, fmt::format("a selection has a block from {} to {}", first, last));
                return {};
            }
            elements = cappedProduct(elements, cappedSum(last - first, 1));
            selection.reach[axis] = std::max(selection.reach[axis], cappedSum(last, 1));
        }
        selection.elements = cappedSum(*selection.elements, elements);
    }
    return selection;
}

Selection decodeSelection(Cursor& cursor, FieldName name, const char* explanation)
{
    const auto group = cursor.group(name, explanation);
    const std::uint32_t typeNumber = cursor.u32("type", "0 nothing, 1 points, 2 hyperslabs, 3 everything.");
    const std::uint32_t version = cursor.u32("version", "The version of this selection's layout.");
    constexpr std::array<std::uint32_t, 4> newestVersions{1, 2, 3, 1};
    if (typeNumber >= newestVersions.size() || version < 1 || version > newestVersions[typeNumber]) {
        cursor.fail(FaultCode::Unsupported, fmt::format("a selection has type {} and version {}", typeNumber, version));
        return {};
    }
    const auto type = static_cast<SelectionType>(typeNumber);
    cursor.summarise([&] { return std::array{"nothing", "points", "hyperslabs", "everything"}[typeNumber]; });

    const bool hasFlags = type == SelectionType::Hyperslabs && version >= 2;
    const bool isRegular =
        hasFlags && (cursor.flags(1, "flags", "A regular selection is one pattern.", {"regular"}) & 1) != 0;
    std::size_t width = version == 1 ? 4 : 8;
    if (version == 1)
        cursor.reserved(4);
    if (version == 1 || (hasFlags && version == 2))
        cursor.u32("length", "The bytes of the rest of the selection.");
    else
        width = cursor.u8("number_width", "The bytes that each number below takes.");
    if (type == SelectionType::None || type == SelectionType::All)
        return {type == SelectionType::None ? std::optional<std::uint64_t>(0) : std::nullopt};

    const std::uint32_t rank = cursor.u32("rank", "The number of dimensions.");
    if (rank > limits::rank)
        cursor.fail(FaultCode::Limit,
                    fmt::format("a selection has {} dimensions, and the limit is {}", rank, limits::rank));
    if (rank == 0)
        cursor.fail(FaultCode::OutOfRange, "a selection has no dimensions");
    if (!cursor.ok())
        return {};
    if (isRegular)
        return decodeRegularHyperslab(cursor, rank, width);
    const std::uint64_t count = cursor.number(width, "count", "The number of points or blocks.");
    const bool arePoints = type == SelectionType::Points;
    const Bytes coordinates = cursor.bytes(cappedProduct(count, width * rank * (arePoints ? 1 : 2)), "coordinates",
                                           "Each point, or the first and last element of each block.");
    return measureBlocks(cursor, coordinates, rank, width, arePoints);
}

} // namespace

std::vector<VirtualSource> decodeVirtualMappings(Cursor& cursor)
{
    const Bytes whole = cursor.rest();
    const std::uint8_t version = cursor.version(0, 1);
    const std::uint64_t count = cursor.length("mapping_count", "The number of mappings.");
    std::vector<VirtualSource> sources;
    const auto earlier = [&](FieldName name) {
        const std::uint64_t index = cursor.length(name, "The earlier mapping whose name this one shares.");
        if (index < sources.size())
            return VirtualSource{sources[index].file, sources[index].dataset};
        cursor.fail(FaultCode::OutOfRange,
                    fmt::format("a mapping shares the name of mapping {}, which is not before it", index));
        return VirtualSource{};
    };
    for (std::uint64_t index = 0; index < count && cursor.ok(); ++index) {
        const auto group = cursor.group("mapping", "Where one part of the virtual dataset comes from.", index);
        const std::uint32_t flags = version == 0
                                        ? 0
                                        : cursor.flags(1, "flags", "Says which names are stored elsewhere.",
                                                       {"file name shared", "dataset name shared", "same file"});
        VirtualSource source{"."};
        if ((flags & 4) == 0) {
            source.file = (flags & 1) != 0 ? earlier("file_name_index").file
                                           : cursor.terminatedText("file", "The source's file; a dot means this one.");
        }
        source.dataset = (flags & 2) != 0 ? earlier("dataset_name_index").dataset
                                          : cursor.terminatedText("dataset", "The source's path in that file.");
        const Selection taken = decodeSelection(cursor, "source_selection", "The elements taken from the source.");
        Selection filled = decodeSelection(cursor, "virtual_selection", "Where they appear in the virtual dataset.");
        if (taken.elements && filled.elements && taken.elements != filled.elements) {
            cursor.flag(FaultCode::OutOfRange,
                        fmt::format("a mapping takes {}, and fills {}", countOf(*taken.elements, "element"),
                                    formatCount(*filled.elements)));
        }
        source.reach = std::move(filled.reach);
        cursor.summarise([&] { return printable(fmt::format("{}:{}", source.file, source.dataset)); });
        if (cursor.ok())
            sources.push_back(std::move(source));
    }
    const std::uint32_t computed = lookup3(whole.first(whole.size() - cursor.remaining()));
    if (const std::uint32_t stored = cursor.hex32("checksum", "The lookup3 hash of the mappings.");
        stored != computed) {
        cursor.flag(FaultCode::Checksum,
                    fmt::format("a virtual dataset's mappings have stored checksum {:#010x}, computed {:#010x}", stored,
                                computed));
        // Damaged selections are no measure of the dataset's shape.
        for (VirtualSource& source : sources)
            source.reach.clear();
    } else if (cursor.remaining() > 0) {
        cursor.flag(FaultCode::OutOfRange, fmt::format("a virtual dataset's mappings leave {} of their object over",
                                                       countOf(cursor.remaining(), "byte")));
    }
    return sources;
}

} // namespace h5loupe::format
