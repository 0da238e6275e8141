#include "model/hdf5/sample_file.h"

#include "model/format/core/checksum.h"
#include "model/hdf5/handle.h"
#include "model/system/atomic_file.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <vector>

namespace h5loupe::hdf5
{
namespace
{

constexpr std::string_view writingSample = "write the sample";

struct SampleStorage {
    std::vector<hsize_t> shape;
    /// Empty for contiguous storage.
    std::vector<hsize_t> chunk;
    /// How many of the first dimensions are unlimited, which decides the kind of chunk index.
    std::size_t unlimited = 0;
    bool isCompressed = false;
};

/// Without time stamps, so that every sample is the same.
PropertyList timelessCreation(hid_t listClass)
{
    PropertyList creation(H5Pcreate(listClass), writingSample);
    check(H5Pset_obj_track_times(creation.id(), false), writingSample);
    return creation;
}

GroupHandle addSampleGroup(hid_t parent, const char* name)
{
    return {H5Gcreate2(parent, name, H5P_DEFAULT, timelessCreation(H5P_GROUP_CREATE).id(), H5P_DEFAULT), writingSample};
}

void addScalarAttribute(hid_t object, const std::string& name, hid_t type, const void* value)
{
    const SpaceHandle scalar(H5Screate(H5S_SCALAR), writingSample);
    const AttributeHandle attribute(H5Acreate2(object, name.c_str(), type, scalar.id(), H5P_DEFAULT, H5P_DEFAULT),
                                    writingSample);
    check(H5Awrite(attribute.id(), type, value), writingSample);
}

void addTextAttribute(hid_t object, const std::string& name, const char* text)
{
    const TypeHandle type(H5Tcopy(H5T_C_S1), writingSample);
    check(H5Tset_size(type.id(), H5T_VARIABLE), writingSample);
    addScalarAttribute(object, name, type.id(), static_cast<const void*>(&text));
}

/// `valueAt` takes an element's position in storage order.
template <typename ValueAt>
DatasetHandle addSampleDataset(hid_t parent, const std::string& name, hid_t type, const SampleStorage& storage,
                               const ValueAt& valueAt)
{
    const auto rank = static_cast<int>(storage.shape.size());
    std::vector<hsize_t> maximum = storage.shape;
    std::fill_n(maximum.begin(), storage.unlimited, H5S_UNLIMITED);
    const SpaceHandle space(H5Screate_simple(rank, storage.shape.data(), maximum.data()), writingSample);
    const PropertyList creation = timelessCreation(H5P_DATASET_CREATE);
    if (!storage.chunk.empty())
        check(H5Pset_chunk(creation.id(), rank, storage.chunk.data()), writingSample);
    if (storage.isCompressed) {
        check(H5Pset_shuffle(creation.id()), writingSample);
        check(H5Pset_deflate(creation.id(), 4), writingSample);
    }
    DatasetHandle dataset(H5Dcreate2(parent, name.c_str(), type, space.id(), H5P_DEFAULT, creation.id(), H5P_DEFAULT),
                          writingSample);
    std::vector<double> values(
        std::accumulate(storage.shape.begin(), storage.shape.end(), hsize_t{1}, std::multiplies()));
    for (std::size_t position = 0; position < values.size(); ++position)
        values[position] = valueAt(static_cast<double>(position));
    check(H5Dwrite(dataset.id(), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()), writingSample);
    return dataset;
}

auto diffractionRings(double width, double height)
{
    return [width, height](double position) {
        const double radius = std::hypot(std::fmod(position, width) - width / 2,
                                         std::fmod(std::floor(position / width), height) - height / 2);
        return std::round(100 + 4000 * std::pow(std::cos(radius / 6), 2) / (1 + radius / 20));
    };
}

void addDetector(hid_t file)
{
    const GroupHandle detector = addSampleGroup(file, "detector");
    const hid_t group = detector.id();
    const auto mosaic =
        addSampleDataset(group, "mosaic", H5T_STD_I32LE, {{1200, 1200}, {12, 12}, 2}, diffractionRings(1200, 1200));
    addTextAttribute(mosaic.id(), "description", "Two unlimited dimensions, so a v2 B-tree indexes its chunks");
    addTextAttribute(mosaic.id(), "units", "counts");
    const auto frames = addSampleDataset(group, "frames", H5T_STD_U16LE, {{400, 64, 64}, {1, 64, 64}, 1, true},
                                         diffractionRings(64, 64));
    addTextAttribute(frames.id(), "description", "One unlimited dimension, so an extensible array indexes its chunks");
    const auto flatField = addSampleDataset(group, "flat_field", H5T_IEEE_F32LE, {{512, 512}, {64, 64}},
                                            [](double position) { return 1 + std::sin(position) / 50; });
    addTextAttribute(flatField.id(), "description", "A fixed shape, so a fixed array indexes its chunks");
    for (int module = 0; module < 200; ++module) {
        const double gain = 1 + module / 1000.0;
        addScalarAttribute(group, fmt::format("gain_{:03}", module), H5T_NATIVE_DOUBLE, &gain);
    }
}

void addEvents(hid_t file)
{
    const GroupHandle events = addSampleGroup(file, "events");
    addTextAttribute(events.id(), "description", "Many links, so a v2 B-tree indexes their names");
    for (int event = 0; event < 5000; ++event) {
        addSampleDataset(events.id(), fmt::format("event_{:05}", event), H5T_IEEE_F32LE, {{16}},
                         [event](double position) { return std::round(100 * std::abs(std::sin(event + position))); });
    }
}

void addOldFormat(hid_t file)
{
    check(H5Fset_libver_bounds(file, H5F_LIBVER_EARLIEST, H5F_LIBVER_V110), writingSample);
    const GroupHandle legacy = addSampleGroup(file, "legacy");
    addTextAttribute(legacy.id(), "description", "The old format: symbol tables and v1 B-trees");
    const auto time = addSampleDataset(legacy.id(), "time", H5T_IEEE_F64LE, {{20'000}, {1}, 1},
                                       [](double position) { return position / 8; });
    addTextAttribute(time.id(), "units", "s");
    const GroupHandle channels = addSampleGroup(legacy.id(), "channels");
    for (int channel = 0; channel < 300; ++channel) {
        addSampleDataset(channels.id(), fmt::format("channel_{:03}", channel), H5T_STD_I16LE, {{256}},
                         [channel](double position) { return 1000 * std::sin(position / (channel + 1)); });
    }
}

void fillSample(hid_t file)
{
    addTextAttribute(file, "title", "A made-up experiment, written by h5loupe as a sample");
    addDetector(file);
    addEvents(file);
    check(H5Lcreate_soft("/detector/frames", file, "latest", H5P_DEFAULT, H5P_DEFAULT), writingSample);
    check(H5Lcreate_external("calibration.h5", "/gain", file, "calibration", H5P_DEFAULT, H5P_DEFAULT), writingSample);
    addOldFormat(file);
    check(H5Fflush(file, H5F_SCOPE_LOCAL), writingSample);
}

/// libhdf5 crashes when it closes a file that it could not write. So it never sees the disk.
std::string sampleImage()
{
    const PropertyList access(H5Pcreate(H5P_FILE_ACCESS), writingSample);
    check(H5Pset_libver_bounds(access.id(), H5F_LIBVER_V110, H5F_LIBVER_V110), writingSample);
    check(H5Pset_fapl_core(access.id(), 1 << 20, false), writingSample);
    const PropertyList creation = timelessCreation(H5P_FILE_CREATE);
    // Even in memory, libhdf5 first tries to open the name. Nothing can have this one.
    const FileHandle file(H5Fcreate("/dev/null/sample", H5F_ACC_TRUNC, creation.id(), access.id()), writingSample);
    fillSample(file.id());
    std::string image(check(H5Fget_file_image(file.id(), nullptr, 0), writingSample), '\0');
    check(H5Fget_file_image(file.id(), image.data(), image.size()), writingSample);

    // The image's write flags are cleared, but HDF5 1.10.8 leaves the superblock's checksum as it was.
    constexpr std::size_t checksumAt = 44;
    const std::uint32_t checksum = format::lookup3(format::asBytes(image).first(checksumAt));
    for (std::size_t byte = 0; byte < sizeof checksum; ++byte)
        image[checksumAt + byte] = static_cast<char>(checksum >> 8 * byte);
    return image;
}

} // namespace

Result<void> writeSample(const std::filesystem::path& path)
{
    std::error_code ignored;
    if (std::filesystem::exists(std::filesystem::symlink_status(path, ignored)))
        return fail(path.string() + " already exists, and is left as it is. Name a new file.");
    try {
        return system::checkSavable(path).and_then(
            [&] { return system::saveAtomically(path, sampleImage(), system::IfPresent::Refuse); });
    } catch (const Failure& failure) {
        return fail(failure.what());
    }
}

} // namespace h5loupe::hdf5
