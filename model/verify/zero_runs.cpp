#include "model/verify/zero_runs.h"

#include "model/format/core/ranges.h"
#include "model/format/object/object_content.h"
#include "model/values/zeros.h"

#include <array>
#include <cstring>

namespace h5loupe::verify
{
namespace
{

constexpr std::uint64_t pageBytes = 4096;
constexpr std::uint64_t transferBlockBytes = 16 * pageBytes;
constexpr std::uint64_t shortestRun = 4 * pageBytes;
/// A file with more than these for each thread is sparse by nature, and so is an object with more than those.
constexpr std::size_t mostRuns = 1'000'000;
constexpr std::size_t mostNaturalRuns = 8;

bool isSet(std::uint8_t byte)
{
    return byte != 0;
}

/// How a dataset's values lie around one address: in the chunk there, or in its contiguous bytes.
struct Geometry {
    ByteRange unit;
    std::uint64_t elementBytes = 1;
    /// Of one step in the slowest dimension that has several, and in the second fastest.
    std::uint64_t frameBytes = 1;
    std::uint64_t rowBytes = 1;
    bool isFloat = false;
    scan::ObjectIndex owner = scan::ObjectIndex::None;
};

enum class Side : std::uint8_t { Start, End };

/// What one end of a run of zeros tells.
struct Edge {
    /// It lies on a boundary of the file system's blocks that means nothing to the dataset.
    bool isAligned = false;
    /// It lies inside a number, or inside a row, and the values beside it have no zeros of that kind.
    bool tearsNumber = false;
    bool tearsRow = false;
};

class Judge
{
public:
    Judge(const File& file, const scan::Scan& scan, const std::stop_token& stop) : m_reader(file, stop), m_scan(scan) {}

    /// The finder stops at a page that is not all zeros.
    ByteRange widened(ByteRange run)
    {
        const std::uint64_t room = std::min(pageBytes, run.start.value);
        const format::Block before = m_reader.read({{run.start.value - room}, room});
        const format::Block after = m_reader.read({run.end(), pageBytes});
        const std::uint64_t earlier = before.bytes.size() < room ? 0 : values::trailingZeros(before.bytes);
        const std::uint64_t later = values::leadingZeros(after.bytes);
        return {{run.start.value - earlier}, run.size + earlier + later};
    }

    std::optional<Geometry> geometryAt(Address address)
    {
        const scan::Extent* extent = m_scan.extentAt(address);
        if (!extent || !isAnyOf(extent->kind, StructureKind::Chunk, StructureKind::ContiguousData))
            return std::nullopt;
        if (std::exchange(m_owner, extent->owner) != extent->owner)
            readObject(m_shared, objectHeaderRef(m_scan.at(m_owner).address), m_dataset);
        if (!m_dataset.datatype || !m_dataset.dataspace || !m_dataset.layout || m_dataset.filters ||
            m_dataset.datatype->size == 0)
            return std::nullopt;
        const Dimensions& shape = m_dataset.isChunked() ? m_dataset.layout->chunkShape : m_dataset.dataspace->shape;
        const std::uint64_t elementBytes = m_dataset.datatype->size;
        const std::uint64_t unitBytes =
            std::max<std::uint64_t>(format::cappedProduct(shape.product(), elementBytes), 1);
        const std::uint64_t skipped = (address.value - extent->bytes.start.value) / unitBytes * unitBytes;
        const auto* slowest = std::ranges::find_if(shape, [](std::uint64_t size) { return size > 1; });
        const bool hasRows = shape.end() - slowest > 1;
        return Geometry{{extent->bytes.start + skipped, unitBytes},
                        elementBytes,
                        slowest == shape.end() ? unitBytes : std::max<std::uint64_t>(unitBytes / *slowest, 1),
                        hasRows ? std::max<std::uint64_t>(shape[shape.size() - 1], 1) * elementBytes : elementBytes,
                        m_dataset.datatype->typeClass == format::TypeClass::Float,
                        m_owner};
    }

    /// `edge` is the first zero, or the first byte after the last.
    Edge judge(Address edge, Side side)
    {
        const std::optional<Geometry> place = geometryAt(side == Side::Start ? Address{edge.value - 1} : edge);
        if (!place || edge.value == 0)
            return {};
        const std::uint64_t inUnit = edge.value - place->unit.start.value;
        // The busy side of the edge, in whole elements.
        const std::uint64_t element = place->elementBytes;
        const std::uint64_t wanted =
            std::max(pageBytes, std::min(2 * place->rowBytes, transferBlockBytes)) / element * element;
        const std::uint64_t boundary =
            side == Side::Start ? inUnit / element * element : format::divideUp(inUnit, element) * element;
        const std::uint64_t size =
            std::min(wanted, side == Side::Start ? boundary : place->unit.size - std::min(boundary, place->unit.size));
        const format::Block busy =
            m_reader.read({place->unit.start + (side == Side::Start ? boundary - size : boundary), size});
        return {isAligned(*place, edge, side), tearsNumber(*place, inUnit, side, busy.bytes),
                tearsRow(*place, inUnit, side, busy.bytes)};
    }

private:
    bool isAligned(const Geometry& place, Address edge, Side side) const
    {
        // The values beside the run may end in zeros of their own.
        const std::uint64_t slack = std::clamp<std::uint64_t>(2 * place.elementBytes, 16, 64);
        const std::uint64_t base = m_reader.file().userBlockBytes();
        const std::uint64_t offset = edge.value + base;
        const std::uint64_t boundary =
            (side == Side::Start ? format::divideUp(offset, pageBytes) : offset / pageBytes) * pageBytes;
        const std::uint64_t unitStart = place.unit.start.value + base;
        if (std::max(offset, boundary) - std::min(offset, boundary) > slack || boundary <= unitStart ||
            boundary >= unitStart + place.unit.size)
            return false;
        const bool endsFrame = (boundary - unitStart) % place.frameBytes == 0;
        if (unitStart % pageBytes == 0)
            return !endsFrame;
        return !endsFrame || place.frameBytes < 256 || boundary % transferBlockBytes == 0;
    }

    /// The element at the edge has zeros in a byte where none of its neighbours has.
    static bool tearsNumber(const Geometry& place, std::uint64_t inUnit, Side side, Bytes busy)
    {
        constexpr std::size_t fewestNeighbours = 256;
        const std::size_t size = place.elementBytes;
        const std::size_t within = inUnit % size;
        if (!place.isFloat || size < 4 || within == 0 || busy.size() / size < fewestNeighbours)
            return false;
        // One zero byte is chance in the mantissa, so there it takes three.
        const std::size_t zeros = side == Side::Start ? size - within : within;
        if (side == Side::End && zeros < 3)
            return false;
        for (std::size_t at = side == Side::Start ? within : 0; at + zeros <= busy.size(); at += size) {
            if (std::ranges::none_of(busy.subspan(at, zeros), isSet))
                return false;
        }
        return true;
    }

    /// The zeros begin well inside a row, and the rows beside it have next to none.
    static bool tearsRow(const Geometry& place, std::uint64_t inUnit, Side side, Bytes busy)
    {
        const std::uint64_t margin = 16 * place.elementBytes;
        const std::uint64_t inRow = inUnit % place.rowBytes;
        if ((side == Side::Start ? place.rowBytes - inRow : inRow) < margin || inRow == 0 ||
            busy.size() < std::min(2 * place.rowBytes, transferBlockBytes / 2))
            return false;
        return std::ranges::search_n(busy, static_cast<std::ptrdiff_t>(margin / 2), 0).empty();
    }

    format::Reader m_reader;
    format::SharedMessages m_shared{m_reader};
    const scan::Scan& m_scan;
    scan::ObjectIndex m_owner = scan::ObjectIndex::None;
    format::ObjectContent m_dataset;
};

} // namespace

void ZeroRunFinder::look(Address start, Bytes bytes)
{
    static constexpr std::array<std::uint8_t, pageBytes> zeros{};
    if (start != m_reached) {
        endStretch();
        m_opensStretch = true;
    }
    m_reached = start + bytes.size();
    while (!bytes.empty()) {
        const std::size_t size =
            std::min<std::size_t>(bytes.size(), pageBytes - (start.value + m_userBlockBytes) % pageBytes);
        if (bytes.front() != 0 || std::memcmp(bytes.data(), zeros.data(), size) != 0) {
            // The judge may add up to a page at each end.
            closeRun(m_opensStretch || m_open.size + 2 * pageBytes >= shortestRun);
            m_opensStretch = false;
        } else {
            m_open = {m_open.size == 0 ? start : m_open.start, m_open.size + size};
        }
        start = start + size;
        bytes = bytes.subspan(size);
    }
}

void ZeroRunFinder::endStretch()
{
    closeRun(true);
    m_reached = {};
}

void ZeroRunFinder::closeRun(bool isKept)
{
    if (m_open.size > 0 && isKept && m_runs.size() < mostRuns)
        m_runs.push_back(m_open);
    m_open.size = 0;
}

std::vector<ZeroedRun> judgeZeroRuns(const File& file, const scan::Scan& scan, std::vector<ByteRange> runs,
                                     const std::stop_token& stop)
{
    struct Suspect {
        ZeroedRun run;
        scan::ObjectIndex owner;
        bool isCertain;
    };
    Judge judge(file, scan, stop);
    std::vector<Suspect> suspects;
    std::map<scan::ObjectIndex, std::size_t> naturalRuns;
    const Address end{scan.space.fileBytes - scan.space.userBlockBytes};
    for (const ByteRange found : format::joined(std::move(runs))) {
        if (found.size + 2 * pageBytes < shortestRun || stop.stop_requested())
            continue;
        const ByteRange run = judge.widened(found);
        const auto place = judge.geometryAt(found.start);
        if (run.size < shortestRun || !place)
            continue;
        const bool reachesEnd = run.end() >= end;
        const Edge first = judge.judge(run.start, Side::Start);
        const Edge last = reachesEnd ? Edge() : judge.judge(run.end(), Side::End);
        const bool isHole = first.isAligned && last.isAligned;
        const std::uint64_t base = file.userBlockBytes();
        const Address start = first.isAligned
                                  ? Address{format::divideUp(run.start.value + base, pageBytes) * pageBytes - base}
                                  : run.start;
        const Address after =
            last.isAligned ? Address{(run.end().value + base) / pageBytes * pageBytes - base} : run.end();
        if (isHole || (reachesEnd && first.isAligned) || first.tearsNumber || last.tearsNumber ||
            (first.tearsRow && (reachesEnd || last.tearsRow)))
            suspects.push_back({{{start, after.value - start.value}, reachesEnd}, place->owner, isHole});
        else
            ++naturalRuns[place->owner];
    }
    std::vector<ZeroedRun> zeroed;
    for (const Suspect& suspect : suspects) {
        if (suspect.isCertain || naturalRuns[suspect.owner] <= mostNaturalRuns)
            zeroed.push_back(suspect.run);
    }
    return zeroed;
}

} // namespace h5loupe::verify
