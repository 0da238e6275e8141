#include "tests/analysis/library_view.h"

#include "model/hdf5/handle.h"

#include <set>

namespace h5loupe::test
{

using namespace browse;
using namespace diagnosis;
using namespace scan;
using namespace hdf5;

namespace
{

struct LibraryInfo {
    Address address;
    std::uint64_t headerBytes;
    std::uint64_t indexBytes;
};

LibraryInfo libraryInfoOf(hid_t location, const std::string& name)
{
#if H5_VERSION_GE(1, 12, 0)
    H5O_info2_t basic;
    H5O_native_info_t info;
    haddr_t address = 0;
    check(H5Oget_info_by_name3(location, name.c_str(), &basic, H5O_INFO_BASIC, H5P_DEFAULT), "describe");
    check(H5Oget_native_info_by_name(location, name.c_str(), &info, H5O_NATIVE_INFO_ALL, H5P_DEFAULT), "size");
    check(H5VLnative_token_to_addr(location, basic.token, &address), "locate");
#else
    H5O_info_t info;
    check(H5Oget_info_by_name2(location, name.c_str(), &info, H5O_INFO_ALL, H5P_DEFAULT), "describe");
    const haddr_t address = info.addr;
#endif
    return {{address}, info.hdr.space.total, info.meta_size.obj.index_size + info.meta_size.attr.index_size};
}

void require(bool holds, const std::string& what)
{
    if (!holds)
        throw Failure(what);
}

void compareLinks(const Scanned& scanned, hid_t group, Address address)
{
    std::vector<std::pair<std::string, H5L_type_t>> links;
    check(H5Literate(
              group, H5_INDEX_NAME, H5_ITER_INC, nullptr,
              [](hid_t, const char* name, const H5L_info_t* info, void* all) {
                  static_cast<decltype(links)*>(all)->emplace_back(name, info->type);
                  return 0;
              },
              &links),
          "list links");
    const LinkList ours = listLinks(*scanned.file, address);
    require(ours.links.size() == links.size(), "the number of links");
    const std::vector<ObjectPart> parts = partsOf(*scanned.file, address);
    for (std::size_t index = 0; index < links.size(); ++index) {
        const auto& [name, type] = links[index];
        const Link& link = ours.links[index];
        require(link.name == name, "the name " + name);
        require(link.kind == (type == H5L_TYPE_HARD   ? LinkKind::Hard
                              : type == H5L_TYPE_SOFT ? LinkKind::Soft
                                                      : LinkKind::External),
                "the kind of " + name);
        if (type != H5L_TYPE_HARD)
            continue;
        require(link.target == libraryInfoOf(group, name).address, "the target of " + name);
        if (!parts.empty() && parts.front().key == index::IndexKey::LinkName) {
            const Lookup lookup = lookUp(*scanned.file, parts.front().ref, name).value();
            require(lookup.target && lookup.target->address == link.target, "the lookup of " + name);
        }
    }
}

void compareAttributes(hid_t object, const ObjectDetails& details)
{
    std::vector<std::string> names;
    check(H5Aiterate2(
              object, H5_INDEX_NAME, H5_ITER_INC, nullptr,
              [](hid_t, const char* name, const H5A_info_t*, void* all) {
                  static_cast<decltype(names)*>(all)->emplace_back(name);
                  return 0;
              },
              &names),
          "list attributes");
    require(std::ranges::equal(names, details.attributes, {}, {}, &Attribute::name), "the attributes");
    for (const Attribute& attribute : details.attributes) {
        const AttributeHandle opened(H5Aopen(object, attribute.name.c_str(), H5P_DEFAULT), "open an attribute");
        if (attribute.typeText == "int32" && attribute.shapeText == "scalar") {
            int value = 0;
            check(H5Aread(opened.id(), H5T_NATIVE_INT, &value), "read an attribute");
            require(attribute.valueText == std::to_string(value), "the value of " + attribute.name);
        }
    }
}

std::vector<std::uint8_t> libraryChunk(hid_t dataset, const std::vector<hsize_t>& offset)
{
    hsize_t size = 0;
    check(H5Dget_chunk_storage_size(dataset, offset.data(), &size), "size a chunk");
    std::vector<std::uint8_t> bytes(size);
    std::uint32_t mask = 0;
#if H5_VERSION_GE(2, 0, 0)
    check(H5Dread_chunk1(dataset, H5P_DEFAULT, offset.data(), &mask, bytes.data()), "read a chunk");
#else
    check(H5Dread_chunk(dataset, H5P_DEFAULT, offset.data(), &mask, bytes.data()), "read a chunk");
#endif
    return bytes;
}

void compareChunks(const Scanned& scanned, hid_t dataset, const ObjectDetails& details)
{
    const SpaceHandle space(H5Dget_space(dataset), "get a shape");
    hsize_t count = 0;
    check(H5Dget_num_chunks(dataset, space.id(), &count), "count chunks");
    std::set<std::pair<std::uint64_t, std::uint64_t>> places;
    for (hsize_t index = 0; index < count; ++index) {
        haddr_t address = 0;
        hsize_t size = 0;
        check(H5Dget_chunk_info(dataset, space.id(), index, nullptr, nullptr, &address, &size), "locate a chunk");
        places.emplace(address, size);
    }
    // Some libraries give wrong coordinates for a chunk's number, so each chunk is read by its coordinates instead.
    forEachChunk(*scanned.file, details.summary.address, [&](const ChunkInfo& chunk) {
        require(places.erase({chunk.bytes.start.value, chunk.bytes.size}) == 1, "a chunk's address and size");
        if (!std::ranges::equal(chunk.offset, *details.summary.shape, std::less()))
            return;
        require(scanned.file->bytesAt(chunk.bytes).bytes ==
                    libraryChunk(dataset, {chunk.offset.begin(), chunk.offset.end()}),
                "a chunk's bytes");
        std::string key;
        for (const std::uint64_t coordinate : chunk.offset)
            key += std::to_string(coordinate) + ' ';
        if (details.parts.front().isIndex) {
            const Lookup lookup = lookUp(*scanned.file, details.parts.front().ref, key).value();
            require(lookup.target && lookup.target->address == chunk.bytes.start, "the lookup of " + key);
        }
    });
    require(places.empty(), "the number of chunks");
}

void compareObject(const Scanned& scanned, hid_t file, ObjectIndex index, const std::string& path)
{
    const ObjectRow& row = scanned.scan.at(index);
    const LibraryInfo info = libraryInfoOf(file, path);
    std::uint64_t uncounted = 0;
    for (const IndexRow& owned : scanned.scan.indexes)
        uncounted += owned.owner == index ? owned.bytesUncountedByLibrary : 0;
    require(row.address == info.address && row.headerBytes == info.headerBytes, "the header");
    require(row.indexBytes == info.indexBytes || row.indexBytes - uncounted == info.indexBytes,
            "the size of the indexes");

    const ObjectHandle object(H5Oopen(file, path.c_str(), H5P_DEFAULT), "open");
    const ObjectDetails details = describeObject(*scanned.file, row.address);
    require(row.attributes == details.attributes.size(), "the number of attributes");
    compareAttributes(object.id(), details);
    if (row.kind == ObjectKind::Group)
        compareLinks(scanned, object.id(), row.address);
    if (row.layout == LayoutClass::Chunked)
        compareChunks(scanned, object.id(), details);
}

} // namespace

QByteArray compareWithLibrary(const Scanned& scanned)
{
    std::string path;
    try {
        const FileHandle file(H5Fopen(scanned.file->path().c_str(), H5F_ACC_RDONLY, H5P_DEFAULT), "open the file");
        for (std::size_t index = 0; index < scanned.scan.objects.size(); ++index) {
            path = scanned.scan.pathOf(static_cast<ObjectIndex>(index)).value_or("");
            if (!path.empty())
                compareObject(scanned, file.id(), static_cast<ObjectIndex>(index), path);
        }
    } catch (const Failure& failure) {
        return QByteArray::fromStdString(path + " differs in " + failure.what()).left(500);
    }
    return {};
}

} // namespace h5loupe::test
