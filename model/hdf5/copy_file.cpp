#include "model/hdf5/copy_file.h"

namespace h5loupe::hdf5
{

namespace
{

using content::Generation;

H5F_libver_t boundOf(Generation generation)
{
    return generation == Generation::V16   ? H5F_LIBVER_EARLIEST
           : generation == Generation::V18 ? H5F_LIBVER_V18
                                           : H5F_LIBVER_V110;
}

PropertyList writerAccess()
{
    PropertyList access(H5Pcreate(H5P_FILE_ACCESS), "make a file access list");
    check(H5Pset_file_locking(access.id(), false, true), "turn off file locking");
    // The default driver makes a system call for each chunk, however small.
    check(H5Pset_fapl_stdio(access.id()), "buffer its writes");
#if H5_VERSION_GE(1, 14, 4)
    // In the old format it would refuse a number that leaves most of its bits unused, such as 12 of 32.
    check(H5Pset_relax_file_integrity_checks(access.id(), H5F_RFIC_UNUSUAL_NUM_UNUSED_NUMERIC_BITS), "allow any type");
#endif
    return access;
}

} // namespace

void CopyFile::create(const PropertyList& properties, Generation generation)
{
    m_generation = generation;
    const PropertyList access = writerAccess();
    check(H5Pset_libver_bounds(access.id(), boundOf(generation), H5F_LIBVER_LATEST), "choose the format");
    m_file = {H5Fcreate(m_path.c_str(), H5F_ACC_TRUNC, properties.id(), access.id()), "create the copy"};
}

void CopyFile::reopen(std::uint64_t metadataBlockBytes)
{
    close();
    m_generation = Generation::V16;
    const PropertyList access = writerAccess();
    check(H5Pset_meta_block_size(access.id(), metadataBlockBytes), "set room aside for indexes");
    check(H5Pset_libver_bounds(access.id(), boundOf(m_generation), H5F_LIBVER_LATEST), "choose the format");
    m_file = {H5Fopen(m_path.c_str(), H5F_ACC_RDWR, access.id()), "open the copy again"};
}

void CopyFile::use(Generation generation)
{
    if (std::exchange(m_generation, generation) != generation)
        check(H5Fset_libver_bounds(m_file.id(), boundOf(generation), H5F_LIBVER_LATEST), "choose the format");
}

void CopyFile::holdAllMetadata(bool holds) const
{
    H5AC_cache_config_t config{.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    check(H5Pget_mdc_config(writerAccess().id(), &config), "read the cache settings");
    if (holds) {
        config.evictions_enabled = false;
        config.incr_mode = H5C_incr__off;
        config.flash_incr_mode = H5C_flash_incr__off;
        config.decr_mode = H5C_decr__off;
    }
    check(H5Fset_mdc_config(m_file.id(), &config), "set the cache");
}

} // namespace h5loupe::hdf5
