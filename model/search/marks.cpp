#include "model/search/marks.h"

#include "model/format/message/message_type.h"
#include "model/system/parallel.h"
#include "model/values/zeros.h"

#include <cstring>

namespace h5loupe::search
{

namespace
{

/// No structure that is sought is shorter, and all that tells one lies within it.
constexpr std::size_t shortestStructure = 24;
constexpr std::size_t markLookahead = 512;

using Lanes = std::uint8_t __attribute__((vector_size(16)));

template <typename Vector>
bool isAnySet(Vector lanes)
{
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(lanes);
    return (halves[0] | halves[1]) != 0;
}

constexpr std::size_t strideBytes = 128;

/// A quick test for a whole stride. Wherever they start, four capitals hold two at an even offset, and the zeros in an
/// old header hold four.
bool mayHoldMarks(const std::uint8_t* start)
{
    using Pairs = std::uint16_t __attribute__((vector_size(16)));
    decltype(Pairs() == 0) hits{};
    for (std::size_t offset = 0; offset < strideBytes + sizeof(Pairs); offset += sizeof(Pairs)) {
        Pairs pairs;
        Pairs next;
        std::memcpy(&pairs, start + offset, sizeof pairs);
        std::memcpy(&next, start + offset + 2, sizeof next);
        hits |= ((pairs & 0xe0e0) == 0x4040) | ((pairs | next) == 0);
    }
    return isAnySet(hits);
}

/// For 16 places at once: four capital letters, or the prefix of an old object header, which has no signature.
bool mayHoldMark(const std::uint8_t* start)
{
    const auto at = [start](std::size_t offset) {
        Lanes lanes;
        std::memcpy(&lanes, start + offset, sizeof lanes);
        return lanes;
    };
    const auto isCapital = [&](std::size_t offset) { return at(offset) - 'A' <= 'Z' - 'A'; };
    const auto hits =
        (isCapital(0) & isCapital(1) & isCapital(2) & isCapital(3)) |
        ((((at(0) ^ 1) | at(1) | at(7) | (at(8) & 7) | at(11) | at(12)) == 0) & ((at(8) | at(9) | at(10)) != 0));
    return isAnySet(hits);
}

/// Its first messages must be of known types, and tile the size that it states.
bool startsOldHeader(Bytes bytes)
{
    const auto number = [&](std::size_t offset, std::size_t width) {
        return format::littleEndian(bytes.subspan(offset, width));
    };
    if (number(0, 2) != 1 || number(2, 2) == 0 || number(8, 4) % 8 != 0 || number(8, 4) < 16)
        return false;
    const std::uint64_t end = 16 + number(8, 4);
    std::uint64_t at = 16;
    for (std::uint64_t met = 0; at < end && at + 8 <= std::min(bytes.size(), markLookahead); ++met) {
        const auto type = static_cast<format::MessageType>(number(at, 2));
        const std::uint64_t size = number(at + 2, 2);
        if (met == number(2, 2) || !isKnownToLibrary(type) || size % 8 != 0 || (met == 0 && size == 0) ||
            number(at + 5, 3) != 0)
            return false;
        at += 8 + size;
    }
    return at <= end;
}

std::optional<StructureKind> kindStarting(Bytes bytes)
{
    if (bytes[0] == 1)
        return startsOldHeader(bytes) ? std::optional(StructureKind::ObjectHeader) : std::nullopt;
    struct Start {
        std::string_view bytes;
        StructureKind kind;
    };
    using namespace std::string_view_literals;
    using enum StructureKind;
    static constexpr auto starts = std::to_array<Start>({
        {"OHDR\2", ObjectHeader},
        {"TREE\0"sv, BTree1Node},
        {"TREE\1", BTree1Node},
        {"SNOD\1\0"sv, SymbolTableNode},
        {"HEAP\0\0\0\0"sv, LocalHeap},
        {"GCOL\1\0\0\0"sv, GlobalHeap},
        {"FHDB\0"sv, FractalHeapDirectBlock},
        {"BTLF\0\12"sv, BTree2Leaf},
        {"BTLF\0\13"sv, BTree2Leaf},
        {"EAIB\0"sv, ExtensibleArrayIndexBlock},
        {"EASB\0"sv, ExtensibleArraySuperBlock},
        {"EADB\0"sv, ExtensibleArrayDataBlock},
        {"FADB\0"sv, FixedArrayDataBlock},
    });
    for (const Start& start : starts) {
        if (format::asText(bytes)[0] == start.bytes[0] && format::asText(bytes).starts_with(start.bytes))
            return start.kind;
    }
    return std::nullopt;
}

/// What starts in the first `size` of the bytes.
void noteStructures(Bytes bytes, std::size_t size, Address start, std::vector<Mark>& marks)
{
    const std::size_t end = std::min(size, bytes.size() - std::min(bytes.size(), shortestStructure - 1));
    for (std::size_t at = 0; at < end;) {
        while (at + strideBytes + 32 <= bytes.size() && at < end && !mayHoldMarks(&bytes[at]))
            at += strideBytes;
        for (const std::size_t strideEnd = std::min(at + strideBytes, end); at < strideEnd;) {
            const std::size_t next = std::min(at + sizeof(Lanes), end);
            if (at + 32 <= bytes.size() && !mayHoldMark(&bytes[at]))
                at = next;
            for (; at < next; ++at) {
                if (const auto kind = kindStarting(bytes.subspan(at))) {
                    marks.push_back({start + at, *kind});
                    at += shortestStructure - 1;
                }
            }
        }
    }
}

/// Those at either end are noted however short, as they may go on in the next window.
void noteZeros(Bytes bytes, Address start, std::vector<ByteRange>& zeros)
{
    constexpr std::size_t step = Marks::shortestZeros / 2;
    zeros.push_back({start, values::leadingZeros(bytes)});
    for (std::size_t at = zeros.back().size + step; at < bytes.size(); at += step) {
        const std::size_t after = values::leadingZeros(bytes.subspan(at));
        if (after < step / 2)
            continue;
        const std::size_t before = values::trailingZeros(bytes.first(at));
        if (before + after >= Marks::shortestZeros)
            zeros.push_back({start + (at - before), before + after});
        at += after;
    }
    if (zeros.back().end() != start + bytes.size())
        zeros.push_back(
            format::rangeBetween(start + (bytes.size() - values::trailingZeros(bytes)), start + bytes.size()));
}

struct MarksOfShare {
    Marks marks;
    std::uint64_t bytes = 0;
};

MarksOfShare searchShare(WindowReader& reader, std::span<const Window> windows)
{
    // Small enough to stay in the processor's cache.
    constexpr std::uint64_t stepBytes = 128 << 10;
    MarksOfShare found;
    for (const auto& [range, limit] : windows) {
        found.bytes += range.size;
        for (Address start = range.start; start < range.end(); start = start + stepBytes) {
            const std::size_t size = std::min(stepBytes, range.end().value - start.value);
            const Bytes bytes = reader.read(format::rangeBetween(start, std::min(limit, start + size + markLookahead)));
            noteStructures(bytes, size, start, found.marks.structures);
            noteZeros(bytes.first(size), start, found.marks.zeros);
        }
    }
    return found;
}

} // namespace

std::vector<Address> Marks::of(StructureKind kind) const
{
    std::vector<Address> addresses;
    for (const Mark& mark : structures) {
        if (mark.kind == kind)
            addresses.push_back(mark.address);
    }
    return addresses;
}

Marks findMarks(const File& file, const Ranges& ranges, const content::Workroom& room)
{
    const auto shares = shareOut(ranges, 4 << 20);
    Marks marks;
    const auto dropIfShort = [&] {
        if (!marks.zeros.empty() && marks.zeros.back().size < Marks::shortestZeros)
            marks.zeros.pop_back();
    };
    system::mapInOrder(
        shares.size(), system::processorCount(),
        [&] {
            return [&, reader = WindowReader(file)](std::size_t number) mutable {
                return searchShare(reader, shares[number]);
            };
        },
        [&](const MarksOfShare& found) {
            std::ranges::copy(found.marks.structures, std::back_inserter(marks.structures));
            for (const ByteRange run : found.marks.zeros) {
                if (!marks.zeros.empty() && marks.zeros.back().end() == run.start) {
                    marks.zeros.back().size += run.size;
                } else {
                    dropIfShort();
                    marks.zeros.push_back(run);
                }
            }
            room.advance(found.bytes);
        });
    dropIfShort();
    return marks;
}

} // namespace h5loupe::search
