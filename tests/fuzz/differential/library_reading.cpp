#include "tests/fuzz/differential/library_reading.h"

#include "model/format/core/checksum.h"
#include "model/hdf5/handle.h"

#include <algorithm>
#include <set>
#include <vector>

namespace h5loupe::test
{
namespace
{

using hdf5::check;

/// A changed size may be valid and vast, so only a corner of such a dataset is read.
constexpr std::uint64_t mostValueBytes = 1 << 16;

std::vector<std::string> linkNames(hid_t group, H5_index_t order)
{
    std::vector<std::string> names;
    const auto add = [](hid_t, const char* name, const H5L_info_t*, void* list) -> herr_t {
        static_cast<std::vector<std::string>*>(list)->emplace_back(name);
        return 0;
    };
    check(H5Literate(group, order, H5_ITER_NATIVE, nullptr, add, &names), "list a group");
    return names;
}

std::vector<std::string> attributeNames(hid_t object, H5_index_t order)
{
    std::vector<std::string> names;
    const auto add = [](hid_t, const char* name, const H5A_info_t*, void* list) -> herr_t {
        static_cast<std::vector<std::string>*>(list)->emplace_back(name);
        return 0;
    };
    check(H5Aiterate2(object, order, H5_ITER_NATIVE, nullptr, add, &names), "list attributes");
    return names;
}

/// A type that makes libhdf5 convert, as a program's would.
hdf5::TypeHandle memoryTypeOf(hid_t type)
{
    if (H5Tget_class(type) == H5T_STRING) {
        hdf5::TypeHandle text(H5Tcopy(H5T_C_S1), "make a string type");
        check(H5Tset_size(text.id(), H5Tis_variable_str(type) > 0 ? H5T_VARIABLE : H5Tget_size(type) + 1),
              "size a string type");
        check(H5Tset_cset(text.id(), H5Tget_cset(type)), "choose a character set");
        return text;
    }
    // Times, and some odd numbers, are valid and have no native type.
    const hid_t native = H5Tget_native_type(type, H5T_DIR_ASCEND);
    return {native >= 0 ? native : H5Tcopy(type), "copy a type"};
}

/// A writer may leave the fill value undefined. Reading is then an error until values are written, in a sound file.
bool hasNothingToRead(hid_t dataset, hid_t creation)
{
    H5D_fill_value_t fill{};
    check(H5Pfill_value_defined(creation, &fill), "ask for a fill value");
    return fill == H5D_FILL_VALUE_UNDEFINED && H5Dget_storage_size(dataset) == 0;
}

class WholeFileReader
{
public:
    LibraryReading read(const std::filesystem::path& path)
    {
        try {
            const hdf5::FileHandle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT), "open the file");
            readObject(file.id(), "/");
        } catch (const hdf5::Failure& failure) {
            return {LibraryOutcome::Refused, 0, failure.what()};
        }
        return m_reading;
    }

private:
    void note(std::string_view bytes) { m_reading.digest = format::lookup3(format::asBytes(bytes), m_reading.digest); }

    /// False for an object that was met before.
    bool describe(hid_t object)
    {
        constexpr unsigned parts = H5O_INFO_BASIC | H5O_INFO_TIME | H5O_INFO_NUM_ATTRS;
#if H5_VERSION_GE(1, 12, 0)
        H5O_info2_t info{};
        check(H5Oget_info3(object, &info, parts), "describe an object");
        haddr_t address = 0;
        check(H5VLnative_token_to_addr(object, info.token, &address), "place an object");
#else
        H5O_info_t info{};
        check(H5Oget_info2(object, &info, parts), "describe an object");
        const haddr_t address = info.addr;
#endif
        check(H5Oget_comment(object, nullptr, 0), "read a comment");
        return m_met.insert(address).second;
    }

    void readObject(hid_t parent, const std::string& name)
    {
        const hdf5::ObjectHandle object(H5Oopen(parent, name.c_str(), H5P_DEFAULT), "open an object");
        if (!describe(object.id()))
            return;
        const H5I_type_t kind = H5Iget_type(object.id());
        const auto creationOf = kind == H5I_GROUP     ? H5Gget_create_plist
                                : kind == H5I_DATASET ? H5Dget_create_plist
                                                      : H5Tget_create_plist;
        const hdf5::PropertyList creation(creationOf(object.id()), "read an object's settings");
        readAttributes(object.id(), creation.id());
        if (kind == H5I_GROUP)
            readGroup(object.id(), creation.id());
        else if (kind == H5I_DATASET && !hasNothingToRead(object.id(), creation.id()))
            readDataset(object.id());
    }

    void readGroup(hid_t group, hid_t creation)
    {
        H5G_info_t info{};
        check(H5Gget_info(group, &info), "count links");
        unsigned order = 0;
        check(H5Pget_link_creation_order(creation, &order), "ask for the order of links");
        for (const std::string& name : linkNames(group, H5_INDEX_NAME))
            readLink(group, name);
        if ((order & H5P_CRT_ORDER_TRACKED) != 0) {
            for (const std::string& name : linkNames(group, H5_INDEX_CRT_ORDER))
                readLink(group, name);
        }
    }

    void readLink(hid_t group, const std::string& name)
    {
        note(name);
        H5L_info_t link{};
        check(H5Lget_info(group, name.c_str(), &link, H5P_DEFAULT), "find a link");
        if (link.type == H5L_TYPE_HARD)
            return readObject(group, name);
        // Such a link may dangle in a sound file, so it is not followed.
        std::string value(link.u.val_size, '\0');
        check(H5Lget_val(group, name.c_str(), value.data(), value.size(), H5P_DEFAULT), "read a link");
        if (link.type == H5L_TYPE_EXTERNAL)
            check(H5Lunpack_elink_val(value.data(), value.size(), nullptr, nullptr, nullptr), "read an external link");
        note(value);
    }

    void readAttributes(hid_t object, hid_t creation)
    {
        unsigned order = 0;
        check(H5Pget_attr_creation_order(creation, &order), "ask for the order of attributes");
        std::vector<std::string> names = attributeNames(object, H5_INDEX_NAME);
        if ((order & H5P_CRT_ORDER_TRACKED) != 0)
            std::ranges::move(attributeNames(object, H5_INDEX_CRT_ORDER), std::back_inserter(names));
        for (const std::string& name : names) {
            note(name);
            const hdf5::AttributeHandle attribute(H5Aopen(object, name.c_str(), H5P_DEFAULT), "open an attribute");
            const hdf5::TypeHandle type =
                memoryTypeOf(hdf5::TypeHandle(H5Aget_type(attribute.id()), "read an attribute's type").id());
            const hdf5::SpaceHandle space(H5Aget_space(attribute.id()), "read an attribute's shape");
            readValues(type.id(), space.id(),
                       [&](void* values) { check(H5Aread(attribute.id(), type.id(), values), "read an attribute"); });
        }
    }

    void readDataset(hid_t dataset)
    {
        const hdf5::TypeHandle stored(H5Dget_type(dataset), "read a dataset's type");
        const hdf5::TypeHandle type = memoryTypeOf(stored.id());
        const hdf5::SpaceHandle space(H5Dget_space(dataset), "read a dataset's shape");
        std::vector<hsize_t> shape(check(H5Sget_simple_extent_ndims(space.id()), "read a dataset's rank"));
        check(H5Sget_simple_extent_dims(space.id(), shape.data(), nullptr), "read a dataset's shape");
        note({reinterpret_cast<const char*>(shape.data()), shape.size() * sizeof(hsize_t)});
        const std::uint64_t elementBytes = std::max(H5Tget_size(stored.id()), H5Tget_size(type.id()));
        if (elementBytes > mostValueBytes)
            return;
        std::uint64_t room = mostValueBytes / std::max<std::uint64_t>(elementBytes, 1);
        for (hsize_t& size : shape) {
            size = std::min<std::uint64_t>(size, std::min<std::uint64_t>(room, shape.size() > 1 ? 100 : 2000));
            room /= std::max<std::uint64_t>(size, 1);
        }
        const hdf5::SpaceHandle corner(shape.empty() ? H5Scopy(space.id())
                                                     : H5Screate_simple(int(shape.size()), shape.data(), nullptr),
                                       "make a shape");
        if (const std::vector<hsize_t> origin(shape.size()); !shape.empty())
            check(H5Sselect_hyperslab(space.id(), H5S_SELECT_SET, origin.data(), nullptr, shape.data(), nullptr),
                  "select values");
        try {
            readValues(type.id(), corner.id(), [&](void* values) {
                check(H5Dread(dataset, type.id(), corner.id(), space.id(), H5P_DEFAULT, values), "read values");
            });
        } catch (const hdf5::Failure& failure) {
            m_reading = {LibraryOutcome::RefusedValues, 0, failure.what()};
        }
    }

    template <typename Read>
    void readValues(hid_t type, hid_t space, const Read& read)
    {
        const auto count = std::size_t(check(H5Sget_simple_extent_npoints(space), "count elements"));
        std::string values(count * H5Tget_size(type) + 1, '\0');
        read(values.data());
        // Values of variable length are pointers. Their memory goes when the process does.
        const bool holdsPointers = H5Tis_variable_str(type) > 0 || H5Tdetect_class(type, H5T_VLEN) > 0 ||
                                   (H5Tget_class(type) != H5T_STRING && H5Tdetect_class(type, H5T_STRING) > 0);
        if (!holdsPointers)
            note(values);
    }

    LibraryReading m_reading;
    std::set<haddr_t> m_met;
};

} // namespace

LibraryReading readWithLibrary(const std::filesystem::path& path)
{
    hdf5::initialise();
    // A changed filter number must fail in the same way wherever plugins are installed.
    H5PLset_loading_state(0);
    return WholeFileReader().read(path);
}

} // namespace h5loupe::test
