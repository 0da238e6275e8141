#include "model/rescue/patterns.h"

#include "model/base/text.h"
#include "model/content/obstacle.h"
#include "model/filter/deflated_size.h"
#include "model/format/file/open_file.h"
#include "model/rescue/made_values.h"
#include "model/rescue/naming.h"
#include "model/scan/scan.h"
#include "model/walk/chunk_filters.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

bool isWithinLimits(const search::Pattern& pattern)
{
    // A dataset of such chunks has one more axis.
    return !pattern.chunkShape.empty() && pattern.chunkShape.size() < format::limits::rank &&
           pattern.plainBytes() > 0 && pattern.plainBytes() <= filter::largestChunk;
}

/// Nothing where its header is not fit to describe other chunks.
std::optional<content::Object> exemplarAt(Salvager& salvager, Address dataset)
{
    Salvager::Salvaged salvaged = salvager.salvage(dataset);
    const bool contradictsItself = salvager.stored().isChunked() && !walk::ChunkFilters(salvager.stored()).canUndo(0);
    if (salvaged.isDoubtful || contradictsItself || !salvaged.object.dataset)
        return std::nullopt;
    return std::move(salvaged.object);
}

} // namespace

Result<Patterns> Patterns::wishedBy(const diagnosis::Rescue& wishes, const std::stop_token& stop)
{
    Patterns patterns;
    if (!wishes.type.empty()) {
        const auto type = parseType(wishes.type);
        if (!type)
            return tl::unexpected(type.error());
        search::Pattern stated{.type = *type, .chunkShape = wishes.chunkShape, .origin = "the type and shape given"};
        if (!isWithinLimits(stated))
            return fail(fmt::format("A chunk has at most {} axes, and at most {}.", format::limits::rank - 1,
                                    formatBytes(filter::largestChunk)));
        patterns.m_patterns = {stated, stated};
        patterns.m_patterns.front().filters = {
            content::Filter::builtIn(format::BuiltInFilter::Deflate, filter::usualDeflateLevel)};
        patterns.m_isMissed = {true, true};
        patterns.m_stated = 2;
    }
    if (wishes.like.empty())
        return patterns;

    const auto like = format::openFile(wishes.like);
    if (!like)
        return tl::unexpected(like.error());
    const std::optional<scan::Scan> scan = scan::scanFile(**like, stop);
    if (!scan)
        throw content::Stopped();
    Salvager salvager(**like, stop);
    for (const LayoutClass layout : {LayoutClass::Chunked, LayoutClass::Contiguous}) {
        for (const scan::ObjectRow& row : scan->objects)
            try {
                const auto origin = [&] {
                    return printable(scan->pathOf(scan->find(row.address)).value_or("a dataset") + " in " +
                                     wishes.like.filename().string());
                };
                if (row.layout != layout || patterns.m_patterns.size() >= search::mostPatterns)
                    continue;
                if (const auto dataset = exemplarAt(salvager, row.address))
                    patterns.add(*dataset, origin, true);
            } catch (const content::Obstacle&) {
                continue;
            }
    }
    if (patterns.m_patterns.size() == patterns.m_stated)
        return fail(
            fmt::format("{} has no dataset whose chunks could be looked for.", printable(wishes.like.string())));
    return patterns;
}

void Patterns::addOwn(const Scene& scene, Salvager& salvager, Inventory& inventory)
{
    const content::Paths paths = pathsOf(inventory);
    for (const bool wantsLosses : {true, false}) {
        for (const Entry& entry : inventory.entries()) {
            if (!entry.isChunked || (entry.losses != nullptr) != wantsLosses ||
                m_patterns.size() >= search::mostPatterns)
                continue;
            const auto object = exemplarAt(salvager, entry.address);
            if (!object)
                continue;
            const bool mayHaveGrown =
                scene.isUnfinished && std::is_neq(object->dataset->space.shape <=> object->dataset->space.maximum);
            add(*object, [&] { return printable(paths.of(entry.address)); }, wantsLosses || mayHaveGrown);
            scene.room.advance(0);
        }
    }
}

void Patterns::add(const content::Object& dataset, const std::function<std::string()>& origin, bool isMissed)
{
    const content::Array& array = dataset.dataset->array;
    const Dimensions& shape = array.hasStretches ? dataset.dataset->space.shape : array.tiling.chunkShape();
    search::Pattern pattern{dataset.type.shared, {shape.begin(), shape.end()}, array.filters, array.fillValue};
    if (dataset.type->holdsPointers() || dataset.dataset->liesElsewhere() || !isWithinLimits(pattern))
        return;
    const auto same = std::ranges::find_if(m_patterns, [&](const search::Pattern& other) {
        return other.chunkShape == pattern.chunkShape && other.filters == pattern.filters &&
               std::ranges::equal(other.type->decoded().encoded, dataset.type->encoded);
    });
    if (same != m_patterns.end()) {
        m_isMissed[same - m_patterns.begin()] = m_isMissed[same - m_patterns.begin()] || isMissed;
        return;
    }
    pattern.origin = origin();
    m_patterns.push_back(std::move(pattern));
    m_isMissed.push_back(isMissed);
}

} // namespace h5loupe::rescue
