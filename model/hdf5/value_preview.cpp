#include "model/hdf5/value_preview.h"

#include "model/base/text.h"
#include "model/hdf5/memory_type.h"
#include "model/hdf5/user_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace h5loupe::hdf5
{
namespace
{

using protocol::ValuePage;

constexpr std::uint64_t pageByteLimit = 64 << 20;
constexpr double unaskedChunkLimit = 256 << 20;
constexpr std::size_t memberColumnLimit = 100;

/// Must come before the dataspace is read, as that already opens the sources of a virtual dataset.
std::string questionBeforeReading(hid_t dataset, std::size_t elementBytes)
{
    const PropertyList creation(H5Dget_create_plist(dataset), "read how the dataset is stored");
    if (H5Pget_layout(creation.id()) == H5D_VIRTUAL)
        return "This dataset is virtual: reading it opens the files that it names.";
    if (H5Pget_external_count(creation.id()) > 0)
        return "These values are stored externally: reading them opens the files that the dataset names.";
    if (H5Pget_layout(creation.id()) != H5D_CHUNKED || H5Pget_nfilters(creation.id()) <= 0)
        return {};
    std::array<hsize_t, H5S_MAX_RANK> chunk{};
    const int rank = check(H5Pget_chunk(creation.id(), H5S_MAX_RANK, chunk.data()), "read the chunk shape");
    auto bytes = static_cast<double>(elementBytes);
    for (int dimension = 0; dimension < rank; ++dimension)
        bytes *= static_cast<double>(chunk.at(static_cast<std::size_t>(dimension)));
    if (bytes <= unaskedChunkLimit)
        return {};
    return fmt::format("To show any value, a whole chunk of {:.0f} MiB must be unpacked in memory.", bytes / (1 << 20));
}

/// Owns what the library allocates for elements of variable length.
class ValueBuffer
{
public:
    ValueBuffer(hid_t type, hsize_t count)
        : m_type(type),
          m_space(H5Screate_simple(1, &count, nullptr), "make a dataspace"),
          m_bytes(count * H5Tget_size(type))
    {
    }
    ValueBuffer(const ValueBuffer&) = delete;
    ValueBuffer& operator=(const ValueBuffer&) = delete;
    ~ValueBuffer()
    {
#if H5_VERSION_GE(1, 12, 0)
        H5Treclaim(m_type, m_space.id(), H5P_DEFAULT, m_bytes.data());
#else
        H5Dvlen_reclaim(m_type, m_space.id(), H5P_DEFAULT, m_bytes.data());
#endif
    }

    void read(hid_t dataset, hid_t selection)
    {
        check(H5Dread(dataset, m_type, m_space.id(), selection, H5P_DEFAULT, m_bytes.data()), "read the values");
    }
    format::Bytes from(std::uint64_t element) const
    {
        return format::Bytes(m_bytes).subspan(element * H5Tget_size(m_type));
    }

private:
    hid_t m_type;
    SpaceHandle m_space;
    std::vector<std::uint8_t> m_bytes;
};

std::string cellText(const format::Datatype& type, format::Bytes bytes)
{
    MemoryTargets targets;
    return values::elementText(type, bytes, targets, values::cellStyle);
}

void addMemberColumns(ValuePage& page, const format::Datatype& type, const ValueBuffer& values)
{
    for (const format::TypeMember& member : type.members) {
        page.headings.push_back(printable(member.name));
        for (std::size_t row = 0; row < page.rows.size(); ++row)
            page.rows[row].push_back(cellText(member.type, values.from(row).subspan(member.offset)));
    }
}

void addElementColumns(ValuePage& page, const format::Datatype& type, std::uint64_t columns, const ValueBuffer& values)
{
    for (std::uint64_t column = 0; column < columns; ++column) {
        page.headings.push_back(page.shape.size() < 2 ? "value" : std::to_string(page.start.back() + column));
        for (std::size_t row = 0; row < page.rows.size(); ++row)
            page.rows[row].push_back(cellText(type, values.from(row * columns + column)));
    }
}

/// libhdf5's own words for this are about a plugin folder, and leave the filter unnamed.
void requireFilters(hid_t dataset)
{
    const PropertyList creation(H5Dget_create_plist(dataset), "read how the dataset is stored");
    for (int position = 0; position < H5Pget_nfilters(creation.id()); ++position) {
        std::array<char, 64> name{};
        const H5Z_filter_t filter = H5Pget_filter2(creation.id(), static_cast<unsigned>(position), nullptr, nullptr,
                                                   nullptr, name.size() - 1, name.data(), nullptr);
        if (filter >= 0 && H5Zfilter_avail(filter) <= 0) {
            throw Failure(fmt::format("The values need filter {}{}{}, which this libhdf5 lacks. Set HDF5_PLUGIN_PATH "
                                      "to a folder that holds its plugin",
                                      filter, name[0] != 0 ? ", " : "", printable(name.data())));
        }
    }
}

} // namespace

ValuePage readValues(const protocol::ValueRequest& request)
{
    const FileHandle file = openUserFile(request.file);
    const ObjectHandle dataset = openLocalObject(file.id(), request.dataset);
    const TypeHandle storedType(H5Dget_type(dataset.id()), "read the datatype");
    ValuePage page;
    if (!request.isConfirmed)
        page.question = questionBeforeReading(dataset.id(), H5Tget_size(storedType.id()));
    if (!page.question.empty())
        return page;

    const SpaceHandle space(H5Dget_space(dataset.id()), "read the dataspace");
    std::array<hsize_t, H5S_MAX_RANK> shape{};
    const int rank = check(H5Sget_simple_extent_dims(space.id(), shape.data(), nullptr), "read the shape");
    page.shape.assign(shape.begin(), shape.begin() + rank);
    page.start = request.start;
    page.start.resize(page.shape.size());
    if (H5Sget_simple_extent_type(space.id()) == H5S_NULL || std::ranges::count(page.shape, 0) > 0)
        return page;
    for (std::size_t dimension = 0; dimension < page.shape.size(); ++dimension)
        page.start[dimension] = std::min(page.start[dimension], page.shape[dimension] - 1);

    const TypeHandle type(H5Tget_native_type(storedType.id(), H5T_DIR_ASCEND), "find a native type for the values");
    const std::uint64_t elementLimit = pageByteLimit / std::max<std::size_t>(H5Tget_size(type.id()), 1);
    if (elementLimit == 0)
        throw Failure("One element is larger than the " + formatBytes(pageByteLimit) + " that a preview reads");
    const auto remaining = [&](std::size_t dimension) { return page.shape[dimension] - page.start[dimension]; };
    const std::uint64_t columns =
        rank < 2 ? 1 : std::min({ValuePage::columnLimit, remaining(page.shape.size() - 1), elementLimit});
    const std::uint64_t rows =
        rank < 1 ? 1 : std::min({ValuePage::rowLimit, remaining(page.rowDimension()), elementLimit / columns});
    if (rank > 0) {
        const std::vector<hsize_t> start(page.start.begin(), page.start.end());
        std::vector<hsize_t> count(start.size(), 1);
        count.back() = columns;
        count[page.rowDimension()] = rows;
        check(H5Sselect_hyperslab(space.id(), H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr),
              "select the page");
    }

    ValueBuffer values(type.id(), rows * columns);
    try {
        values.read(dataset.id(), space.id());
    } catch (const Failure&) {
        requireFilters(dataset.id());
        throw;
    }
    page.rows.resize(rows);
    const MemoryType described(type.id());
    const format::Datatype& element = described.datatype();
    if (rank < 2 && element.typeClass == format::TypeClass::Compound && element.members.size() <= memberColumnLimit)
        addMemberColumns(page, element, values);
    else
        addElementColumns(page, element, columns, values);
    return page;
}

} // namespace h5loupe::hdf5
