#include "model/picture/chunk_places.h"

#include "model/index/open_index.h"
#include "model/values/chunk_finder.h"
#include "model/values/dataset_values.h"

namespace h5loupe::picture
{

Result<browse::Place> recordOfChunk(const File& file, Address dataset, const Coordinates& element)
{
    const auto opened = values::DatasetValues::open(file, dataset);
    if (!opened)
        return fail(opened.error().message.text());
    const format::ObjectContent& object = (*opened)->object();
    if (!object.isChunked() || !std::ranges::equal(element, (*opened)->shape(), std::less()))
        return fail("The dataset has no chunk at " + format::coordinatesText(element) + '.');
    const index::ChunkGrid grid(object);
    Dimensions offset;
    for (std::size_t axis = 0; axis < element.size(); ++axis)
        offset.append(element[axis] - element[axis] % grid.chunkShape()[axis]);

    format::Reader reader(file);
    const StructureRef top = storageOf(*object.layout, dataset);
    if (!top.address.isDefined())
        return browse::Place{objectHeaderRef(dataset)};
    if (index::formOf(top.kind)) {
        const index::Search search = index::OpenIndex(reader, top)->find(offset);
        return browse::Place{search.path.back(), search.match ? search.match->place : ByteRange()};
    }
    values::WantedChunk chunk{grid.ordinalOf(offset)};
    values::ChunkFinder(reader, object, grid).find({&chunk, 1});
    return browse::Place{index::ChunkRecord{chunk.bytes}.ref(dataset)};
}

Result<Coordinates> offsetOfChunk(const File& file, const StructureRef& chunk, const std::stop_token& stop)
{
    std::stop_source walking;
    const std::stop_callback passOn(stop, [&] { walking.request_stop(); });
    std::optional<Coordinates> offset;
    browse::forEachChunk(
        file, chunk.context.owner,
        [&](const browse::ChunkInfo& found) {
            if (!offset && found.bytes.start == chunk.address) {
                offset = found.offset;
                walking.request_stop();
            }
        },
        walking.get_token());
    if (!offset)
        return fail("The dataset's index does not lead to the chunk at " + toText(chunk.address) + '.');
    return *offset;
}

} // namespace h5loupe::picture
