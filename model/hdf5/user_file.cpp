#include "model/hdf5/user_file.h"

namespace h5loupe::hdf5
{

PropertyList readerAccess(unsigned attempts)
{
    PropertyList access(H5Pcreate(H5P_FILE_ACCESS), "make a file access list");
    check(H5Pset_file_locking(access.id(), false, true), "turn off file locking");
    check(H5Pset_metadata_read_attempts(access.id(), attempts), "set the read attempts");
    return access;
}

FileHandle openUserFile(const std::filesystem::path& path, const PropertyList& access)
{
    hid_t id = H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.id());
    if (id < 0)
        id = H5Fopen(path.c_str(), H5F_ACC_RDONLY | H5F_ACC_SWMR_READ, access.id());
    return {id, "open " + path.string()};
}

PropertyList localLinkAccess()
{
    const auto refuse = [](const char*, const char*, const char*, const char*, unsigned*, hid_t, void*) -> herr_t {
        return -1;
    };
    PropertyList access(H5Pcreate(H5P_LINK_ACCESS), "make a link access list");
    check(H5Pset_elink_cb(access.id(), refuse, nullptr), "refuse external links");
    return access;
}

} // namespace h5loupe::hdf5
