#include "model/hdf5/tapped_driver.h"

#include "model/hdf5/user_file.h"
#include "model/system/input_file.h"

#include <algorithm>
#include <limits>

namespace h5loupe::hdf5
{
namespace
{

struct TappedFile : H5FD_t {
    const TappedDriver* driver;
    system::InputFile input;
    haddr_t endOfAllocation = 0;
};

/// What the file access list carries to openTapped().
struct TappedInfo {
    const TappedDriver* driver;
};

H5FD_t* openTapped(const char* name, unsigned flags, hid_t access, haddr_t)
{
    const auto* info = static_cast<const TappedInfo*>(H5Pget_driver_info(access));
    if (info == nullptr || info->driver->path() != name || (flags & H5F_ACC_RDWR) != 0)
        return nullptr;
    auto input = system::InputFile::open(name);
    return input ? new TappedFile{{}, info->driver, std::move(*input)} : nullptr;
}

herr_t readTapped(H5FD_t* base, H5FD_mem_t type, hid_t, haddr_t offset, std::size_t size, void* buffer)
{
    const auto* file = static_cast<TappedFile*>(base);
    const std::span bytes(static_cast<std::uint8_t*>(buffer), size);
    const auto got = file->input.readAt(offset, bytes);
    // Like the default driver, this one reads zeros past the end of the file.
    std::ranges::fill(bytes.subspan(got.value_or(0)), 0);
    file->driver->show({type, offset, file->base_addr, bytes});
    return got ? 0 : -1;
}

hid_t registerTappedDriver()
{
    // Members are set by name, as each release of libhdf5 adds some.
    H5FD_class_t driver{};
#ifdef H5FD_CLASS_VERSION
    driver.version = H5FD_CLASS_VERSION;
    // Values from 256 to 511 are free for drivers that are not published.
    driver.value = 405;
#endif
    driver.name = "h5loupe_tap";
    driver.maxaddr = std::numeric_limits<std::int64_t>::max();
    driver.fc_degree = H5F_CLOSE_STRONG;
    driver.fapl_size = sizeof(TappedInfo);
    driver.open = openTapped;
    driver.read = readTapped;
    driver.close = [](H5FD_t* file) {
        delete static_cast<TappedFile*>(file);
        return 0;
    };
    // With no accumulator, each load of a block reaches the driver as it is.
    driver.query = [](const H5FD_t*, unsigned long* features) {
        *features = H5FD_FEAT_SUPPORTS_SWMR_IO;
        return 0;
    };
    driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) {
        return static_cast<const TappedFile*>(file)->endOfAllocation;
    };
    driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t end) {
        static_cast<TappedFile*>(file)->endOfAllocation = end;
        return 0;
    };
    driver.get_eof = [](const H5FD_t* file, H5FD_mem_t) -> haddr_t {
        return static_cast<const TappedFile*>(file)->input.stamp().size;
    };
    // These lock nothing, but without them libhdf5 skips its check of the superblock's write flags.
    driver.lock = [](H5FD_t*, hbool_t) { return 0; };
    driver.unlock = [](H5FD_t*) { return 0; };
    driver.write = [](H5FD_t*, H5FD_mem_t, hid_t, haddr_t, std::size_t, const void*) { return -1; };
    return check(H5FDregister(&driver), "register a file driver");
}

} // namespace

TappedDriver::TappedDriver(std::filesystem::path path, unsigned attempts,
                           std::function<void(const TappedRead&)> listener)
    : m_path(std::move(path)), m_listener(std::move(listener)), m_access(readerAccess(attempts))
{
    static const hid_t driver = registerTappedDriver();
    const TappedInfo info{this};
    check(H5Pset_driver(m_access.id(), driver, &info), "choose a file driver");
}

} // namespace h5loupe::hdf5
