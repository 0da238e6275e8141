#include "model/hdf5/cold_reader.h"

#include "model/base/object_path.h"
#include "model/base/text.h"
#include "model/monitor/append_order.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace h5loupe::hdf5
{
namespace
{

static_assert(H5F_NUM_METADATA_READ_RETRY_TYPES == monitor::slotCount);

monitor::AllocationClass allocationClassOf(H5FD_mem_t type)
{
    switch (type) {
    case H5FD_MEM_SUPER:
        return monitor::AllocationClass::Superblock;
    case H5FD_MEM_BTREE:
        return monitor::AllocationClass::Tree;
    case H5FD_MEM_LHEAP:
        return monitor::AllocationClass::Data;
    case H5FD_MEM_OHDR:
        return monitor::AllocationClass::Header;
    default:
        return monitor::AllocationClass::Other;
    }
}

struct ErrorStack {
    std::string cause;
    bool couldNotLoad = false;
    bool isNotHdf5 = false;
};

ErrorStack readErrorStack()
{
    const auto visit = [](unsigned, const H5E_error2_t* entry, void* target) -> herr_t {
        auto& stack = *static_cast<ErrorStack*>(target);
        if (stack.cause.empty() && entry->desc != nullptr)
            stack.cause = entry->desc;
        stack.couldNotLoad |= entry->maj_num == H5E_CACHE && entry->min_num == H5E_CANTLOAD;
        stack.isNotHdf5 |= entry->min_num == H5E_NOTHDF5;
        return 0;
    };
    ErrorStack stack;
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, visit, &stack);
    return stack;
}

} // namespace

ColdReader::ColdReader(const std::filesystem::path& path, unsigned attempts, monitor::Clock::time_point origin,
                       Spoiler spoiler)
    : m_origin(origin),
      m_spoiler(std::move(spoiler)),
      m_tracker(attempts),
      m_driver(path, attempts, [this](const TappedRead& read) { noteRead(read); }),
      m_reported{.bins = monitor::binsFor(attempts)}
{
}

Result<void> ColdReader::open()
{
    close();
    m_tracker.beginTask(monitor::Task::OpenObject, "/");
    const hid_t file = H5Fopen(m_driver.path().c_str(), H5F_ACC_RDONLY | H5F_ACC_SWMR_READ, m_driver.access().id());
    if (const auto error = settle(file))
        return tl::unexpected(*error);
    m_file = {file, {}};
    return {};
}

void ColdReader::close()
{
    collectReported();
    m_collected = {};
    m_file = {};
}

Result<ObjectReading> ColdReader::read(const std::string& path, bool roams)
{
    const auto object = openObject(path);
    if (!object)
        return tl::unexpected(object.error());
    const H5I_type_t type = H5Iget_type(object->id());
    if (type == H5I_DATASET)
        return readDataset(object->id(), path, roams);
    // Looking for any name reads the top of the link index, even if it is too damaged to list.
    if (type == H5I_GROUP)
        return hasLink(object->id(), path, "?").map([](bool) { return ObjectReading(); });
    return {};
}

void ColdReader::drainInto(monitor::Sample& sample)
{
    collectReported();
    sample.reported += std::exchange(m_reported, {.bins = m_reported.bins});
    for (monitor::Event& event : m_tracker.takeEvents())
        sample.events.push_back(std::move(event));
}

void ColdReader::noteRead(const TappedRead& read)
{
    if (m_spoiler)
        m_spoiler(read);
    m_tracker.noteRead({allocationClassOf(read.type), {read.offset - read.base}, read.bytes}, now());
}

std::optional<Error> ColdReader::settle(std::int64_t status)
{
    const ErrorStack stack = status < 0 ? readErrorStack() : ErrorStack();
    m_couldNotLoad = stack.couldNotLoad;
    m_tracker.endCall(m_couldNotLoad, now());
    if (stack.isNotHdf5 && !m_couldNotLoad)
        m_tracker.noteMissingSuperblock(now());
    return status < 0 ? std::optional(Error{printable(stack.cause)}) : std::nullopt;
}

Result<ObjectHandle> ColdReader::openObject(const std::string& path)
{
    // One link at a time, so that each block is put down to the object it belongs to.
    ObjectHandle object;
    std::string reached;
    std::vector<std::string> names = namesInPath(path);
    names.insert(names.begin(), "/");
    for (const std::string& name : names) {
        if (object.isOpen()) {
            if (H5Iget_type(object.id()) != H5I_GROUP)
                return fail(printable(reached) + " is not a group");
            const auto exists = hasLink(object.id(), reached, name);
            if (!exists || !*exists)
                return tl::unexpected(exists ? Error{"there is no such object"} : exists.error());
        }
        reached = object.isOpen() ? joinPath(reached, name) : name;
        m_tracker.beginTask(monitor::Task::OpenObject, reached);
        const hid_t next = H5Oopen(object.isOpen() ? object.id() : m_file.id(), name.c_str(), H5P_DEFAULT);
        if (const auto error = settle(next))
            return tl::unexpected(*error);
        object = {next, {}};
    }
    return object;
}

Result<bool> ColdReader::hasLink(hid_t group, const std::string& groupPath, const std::string& name)
{
    m_tracker.beginTask(monitor::Task::FindLink, groupPath);
    const htri_t exists = H5Lexists(group, name.c_str(), H5P_DEFAULT);
    if (const auto error = settle(exists))
        return tl::unexpected(*error);
    return exists > 0;
}

Result<ObjectReading> ColdReader::readDataset(hid_t dataset, const std::string& path, bool roams)
{
    const hid_t creationId = H5Dget_create_plist(dataset);
    if (const auto error = settle(creationId))
        return tl::unexpected(*error);
    const PropertyList creation(creationId, {});
    const H5D_layout_t layout = H5Pget_layout(creation.id());
    // Asking a virtual dataset for its shape would open its sources.
    if (layout == H5D_VIRTUAL)
        return ObjectReading{.isVirtual = true};

    const hid_t spaceId = H5Dget_space(dataset);
    if (const auto error = settle(spaceId))
        return tl::unexpected(*error);
    const SpaceHandle space(spaceId, {});
    std::array<hsize_t, H5S_MAX_RANK> extents{};
    std::array<hsize_t, H5S_MAX_RANK> limits{};
    std::array<hsize_t, H5S_MAX_RANK> chunk{};
    const int rank = std::max(0, H5Sget_simple_extent_dims(space.id(), extents.data(), limits.data()));
    const auto ranked = [rank](const auto& values) {
        return std::vector<std::uint64_t>(values.begin(), values.begin() + rank);
    };
    const auto axis = monitor::growingAxis(ranked(extents), ranked(limits));
    ObjectReading reading{ranked(extents), extents[axis.value_or(0)], layout == H5D_CHUNKED && axis};
    if (layout != H5D_CHUNKED || H5Pget_chunk(creation.id(), rank, chunk.data()) != rank)
        return reading;

    m_tracker.beginTask(monitor::Task::FindChunk, path);
    const monitor::AppendOrder order(*reading.shape, ranked(chunk), axis.value_or(0));
    const auto isWritten = [&](std::uint64_t position) -> Result<bool> {
        // Of the calls that locate a chunk, only this one follows a single path of the index and reads no values.
        std::array<hsize_t, H5S_MAX_RANK> offset{};
        std::ranges::copy(order.offsetOf(position), offset.begin());
        hsize_t bytes = 0;
        const auto error = settle(H5Dget_chunk_storage_size(dataset, offset.data(), &bytes));
        if (m_couldNotLoad)
            return tl::unexpected(*error);
        return !error && bytes > 0;
    };
    // A bad index block is counted as a failed read, and takes nothing from the shape.
    const auto written = monitor::countWrittenChunks(order, isWritten);
    if (roams && written && *written > 1) {
        // Steps of the golden ratio spread evenly, whatever the number of chunks.
        m_roamingShare = std::fmod(m_roamingShare + std::numbers::phi, 1);
        std::ignore = isWritten(static_cast<std::uint64_t>(m_roamingShare * static_cast<double>(*written - 1)));
    }
    return reading;
}

void ColdReader::collectReported()
{
    H5F_retry_info_t info{};
    if (!m_file.isOpen() || H5Fget_metadata_read_retry_info(m_file.id(), &info) < 0)
        return;
    m_reported.bins = std::min<std::size_t>(info.nbins, monitor::mostBins);
    for (std::size_t slot = 0; slot < monitor::slotCount; ++slot) {
        for (std::size_t bin = 0; bin < m_reported.bins && info.retries[slot] != nullptr; ++bin) {
            const std::uint64_t count = info.retries[slot][bin];
            m_reported.counts[slot][bin] += count - std::exchange(m_collected.counts[slot][bin], count);
        }
        H5free_memory(info.retries[slot]);
    }
}

} // namespace h5loupe::hdf5
