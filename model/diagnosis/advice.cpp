#include "model/diagnosis/advice.h"

#include "model/base/text.h"
#include "model/diagnosis/diagnosis.h"
#include "model/diagnosis/remedy.h"
#include "model/scan/chunk_costs.h"
#include "model/scan/place.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace h5loupe::diagnosis
{
namespace
{

// docs/findings.md states these thresholds.
constexpr std::uint64_t kibibyte = 1024;
constexpr std::uint64_t mebibyte = kibibyte * kibibyte;
constexpr std::uint64_t defaultCacheLimit = 32 * mebibyte;
constexpr std::uint64_t largestCacheLimit = 128 * mebibyte;
constexpr std::uint64_t goodChunkBytes = mebibyte;
constexpr std::uint64_t widestRequestGap = 16 * kibibyte;
constexpr std::uint64_t fewestScatteredRequests = 32;
constexpr std::size_t mostObjectsPerAdvice = 20;

using Shape = std::vector<std::uint64_t>;

std::uint64_t elementsIn(std::span<const std::uint64_t> shape)
{
    return std::accumulate(shape.begin(), shape.end(), std::uint64_t{1}, format::cappedProduct);
}

double ratioOf(std::uint64_t part, std::uint64_t whole)
{
    return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

/// Grows the fastest dimensions first, as most programs read along them.
Shape grownChunk(const scan::ChunkedDataset& dataset, std::span<const std::uint64_t> shape)
{
    Shape chunk = dataset.chunkShape;
    for (std::size_t axis = chunk.size(); axis-- > 0;) {
        const std::uint64_t room = goodChunkBytes / format::cappedProduct(elementsIn(chunk), dataset.elementBytes);
        const std::uint64_t size = std::max<std::uint64_t>(shape[axis], 1);
        chunk[axis] = format::divideUp(size, format::divideUp(size, chunk[axis] * std::max<std::uint64_t>(room, 1)));
    }
    return chunk;
}

void prescribeChunks(const Evidence& evidence, Finding& finding, const Shape& chunk)
{
    const std::string words = fmt::format("Write it with chunks of {}.", format::shapeText(chunk));
    // h5repack splits its list of objects at commas, and keeps each name in a short buffer.
    if (!finding.objectPath || finding.objectPath->find(',') != std::string::npos || finding.objectPath->size() > 250) {
        prescribe(finding, words + " h5repack cannot be given this dataset's name, so rewrite it with a program.");
        return;
    }
    const std::string layout = shellQuoted(fmt::format("{}:CHUNK={}", *finding.objectPath, fmt::join(chunk, "x")));
    prescribe(finding, words + " This makes such a copy:", repackCommand(evidence.file.path(), "-l " + layout));
}

/// The finding, and the bytes at stake.
using RankedAdvice = std::pair<Finding, std::uint64_t>;

std::optional<RankedAdvice> adviseOnChunks(const Evidence& evidence, const scan::ChunkedDataset& dataset,
                                           FindingCode code, bool needsText)
{
    const scan::ObjectRow& row = evidence.scan.at(dataset.object);
    const auto shape = evidence.scan.shapeOf(row);
    const std::uint64_t chunkBytes = format::cappedProduct(elementsIn(dataset.chunkShape), dataset.elementBytes);
    const std::uint64_t allocated = format::cappedProduct(row.members, chunkBytes);
    const std::uint64_t logical = format::cappedProduct(elementsIn(shape), dataset.elementBytes);
    // Filters squeeze the empty part of a chunk, so there only the cost of unpacking it remains.
    const bool areOversized = dataset.isFiltered ? chunkBytes >= 4 * mebibyte && allocated / 16 >= logical
                                                 : allocated / 3 >= logical && allocated - logical >= scan::leastWaste;
    const bool isTiny = code == FindingCode::TinyChunks;
    if (shape.size() != dataset.chunkShape.size() || logical == 0 ||
        !(isTiny ? scan::areTiny(row.members, chunkBytes) : areOversized))
        return std::nullopt;
    RankedAdvice advice{{.code = code, .structure = objectHeaderRef(row.address)},
                        isTiny ? row.members : allocated - logical};
    if (!needsText)
        return advice;

    Finding& finding = advice.first;
    evidence.attach(finding, dataset.object);
    Shape better = isTiny ? grownChunk(dataset, shape) : dataset.chunkShape;
    if (isTiny) {
        const double share = ratioOf(row.indexBytes, row.storedBytes);
        finding.message =
            fmt::format("{} of {} each: the index takes {}, {} the data, and every chunk costs a lookup and a read.",
                        countOf(row.members, "chunk"), countOf(chunkBytes, "byte"), formatBytes(row.indexBytes),
                        share < 1 ? fmt::format("{:.0f}% of", 100 * share) : fmt::format("{:.1f} times", share));
    } else {
        std::ranges::transform(better, shape, better.begin(), std::ranges::min);
        finding.message =
            fmt::format("Chunks of {} are far larger than the shape, {}: {} of values {} {}, {:.0f} times as much.",
                        format::shapeText(dataset.chunkShape), format::shapeText(shape), formatBytes(logical),
                        dataset.isFiltered ? "unpack to" : "take", formatBytes(allocated), ratioOf(allocated, logical));
    }
    prescribeChunks(evidence, finding, better);
    return advice;
}

void adviseOnWorstChunks(const Evidence& evidence, FindingCode code, std::vector<Finding>& findings)
{
    std::vector<std::pair<std::uint64_t, const scan::ChunkedDataset*>> ranked;
    for (const scan::ChunkedDataset& dataset : evidence.scan.chunkedDatasets) {
        if (const auto advice = adviseOnChunks(evidence, dataset, code, false))
            ranked.emplace_back(advice->second, &dataset);
    }
    std::ranges::sort(ranked, {}, [](const auto& entry) { return std::pair(~entry.first, entry.second->object); });
    for (const auto& entry : std::span(ranked).first(std::min(ranked.size(), mostObjectsPerAdvice)))
        findings.push_back(adviseOnChunks(evidence, *entry.second, code, true)->first);
    if (ranked.size() > mostObjectsPerAdvice)
        findings.back().message += fmt::format(" The same holds, less so, for {}.",
                                               countOf(ranked.size() - mostObjectsPerAdvice, "more dataset"));
}

void adviseOnHeaps(const Evidence& evidence, std::vector<Finding>& findings)
{
    if (evidence.scan.largestLocalHeapBytes <= defaultCacheLimit)
        return;
    for (const scan::Extent& extent : evidence.scan.extents) {
        if (extent.kind != StructureKind::LocalHeapData || extent.isDoubtful || extent.bytes.size <= defaultCacheLimit)
            continue;
        Finding& finding = findings.emplace_back(Finding{FindingCode::HeapExceedsCache});
        evidence.attach(finding, extent.owner);
        finding.structure =
            scan::findStructure(evidence.file, evidence.scan, extent, extent.bytes.start, evidence.stop);
        finding.message =
            fmt::format("The names of its {} lie in one heap of {}, and libhdf5's metadata cache holds {} by default. "
                        "So each lookup by name can read the whole heap again.",
                        countOf(evidence.scan.at(extent.owner).members, "link"), formatBytes(extent.bytes.size),
                        formatBytes(defaultCacheLimit));
        prescribe(
            finding,
            fmt::format("{} A new-style group, which needs HDF5 1.8, reads its names a block at a time. With h5py, "
                        "this converts it in a copy:",
                        extent.bytes.size < largestCacheLimit
                            ? "Readers can raise the cache's size: cache tune, or the Cache tab, finds the setting."
                            : "No cache setting is enough, as 128 MiB is the most that libhdf5 allows."),
            finding.objectPath
                ? commandOnCopy(evidence.file.path(), std::array{stepToConvertGroup(*finding.objectPath)})
                : "");
    }
}

void adviseOnWaste(const Evidence& evidence, std::vector<Finding>& findings)
{
    const scan::SpaceTotals& space = evidence.scan.space;
    const std::uint64_t wasted = space.unaccountedBytes + space.freeBytes;
    if (wasted < scan::leastWaste || wasted < space.fileBytes / 10)
        return;
    const scan::Extent& largest = *std::ranges::max_element(evidence.scan.extents, {}, [](const scan::Extent& extent) {
        return extent.kind >= StructureKind::FreeSpace ? extent.bytes.size : 0;
    });
    Finding finding{.code = FindingCode::UnaccountedSpace,
                    .structure = StructureRef{largest.kind, largest.bytes.start, {.count = largest.bytes.size}}};
    finding.message = fmt::format(
        "{} of the file's {} ({:.0f}%) belong to no object; the largest piece is {} at {}. Deleted or rewritten "
        "objects, alignment and pages leave such space{}.",
        formatBytes(wasted), formatBytes(space.fileBytes), 100 * ratioOf(wasted, space.fileBytes),
        formatBytes(largest.bytes.size), toText(largest.bytes.start),
        space.freeBytes > 0 ? fmt::format(", and {} of it is listed for reuse", formatBytes(space.freeBytes)) : "");
    if (evidence.scan.storesReferences) {
        finding.message += " The file stores references. An object that has no link and is reached only by reference, "
                           "as JLD2 writes them, is counted here too, and a repacked copy would lack it.";
    }
    // h5repack keeps a file's paging, and with it the padding of each page.
    prescribe(finding, fmt::format("A repacked copy would save about {}:", formatBytes(wasted)),
              repackCommand(evidence.file.path(), evidence.scan.pageBytes > 0 ? "-S FSM_AGGR" : ""));
    findings.push_back(std::move(finding));
}

void adviseOnScatter(const Evidence& evidence, std::vector<Finding>& findings)
{
    const scan::SpaceTotals& space = evidence.scan.space;
    if (space.metadataBytes > space.fileBytes / 4 || space.fileBytes < 4 * mebibyte)
        return;
    std::uint64_t requests = 0;
    Address reached{0};
    for (const scan::Extent& extent : evidence.scan.extents) {
        if (infoOf(extent.kind).family >= format::Family::Raw)
            continue;
        requests += requests == 0 || extent.bytes.start > reached + widestRequestGap ? 1 : 0;
        reached = extent.bytes.end();
    }
    if (requests < fewestScatteredRequests)
        return;
    Finding finding{
        FindingCode::ScatteredMetadata,
        fmt::format(
            "{} of metadata lie scattered through {} of file. A remote reader needs {} to fetch it all, even if it "
            "reads across gaps of {}.",
            formatBytes(space.metadataBytes), formatBytes(space.fileBytes), countOf(requests, "range request"),
            formatBytes(widestRequestGap))};
    const std::uint64_t block =
        format::divideUp(space.metadataBytes + space.metadataBytes / 4, 4 * kibibyte) * 4 * kibibyte;
    prescribe(finding,
              "This matters only over a network. A copy with all metadata in one block at its start needs one request:",
              repackCommand(evidence.file.path(),
                            fmt::format("--metadata_block_size={}", std::min<std::uint64_t>(block, 1 << 30))));
    findings.push_back(std::move(finding));
}

} // namespace

void adviseOnObjects(const Evidence& evidence, std::vector<Finding>& findings)
{
    adviseOnHeaps(evidence, findings);
    adviseOnWorstChunks(evidence, FindingCode::TinyChunks, findings);
    adviseOnWorstChunks(evidence, FindingCode::OversizedChunks, findings);
}

void adviseOnSpace(const Evidence& evidence, std::vector<Finding>& findings)
{
    adviseOnWaste(evidence, findings);
    adviseOnScatter(evidence, findings);
}

} // namespace h5loupe::diagnosis
