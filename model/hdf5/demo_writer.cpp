#include "model/hdf5/demo_writer.h"

#include "model/browse/object.h"
#include "model/format/file/open_file.h"
#include "model/hdf5/handle.h"
#include "model/monitor/event_place.h"

#include <cmath>
#include <fstream>
#include <random>
#include <thread>

namespace h5loupe::hdf5
{
namespace
{

using namespace std::chrono_literals;

constexpr std::uintmax_t largestDemoFile = std::uintmax_t{128} << 20;
constexpr auto longestDemo = 10min;
/// One unlimited dimension gives a dataset an extensible array, and two give it a v2 B-tree.
constexpr auto arrayDataset = "/spectra";
constexpr auto treeDataset = "/tiles";

/// Takes one row at a time, each a chunk of its own, so that each append changes the chunk index.
class GrowingDataset
{
public:
    GrowingDataset(hid_t file, const char* path, hsize_t mostColumns)
    {
        const std::array<hsize_t, 2> shape{0, columns};
        const std::array<hsize_t, 2> limits{H5S_UNLIMITED, mostColumns};
        const SpaceHandle space(H5Screate_simple(2, shape.data(), limits.data()), "make a dataspace");
        const PropertyList creation(H5Pcreate(H5P_DATASET_CREATE), "make a dataset creation list");
        check(H5Pset_chunk(creation.id(), 2, rowShape.data()), "set the chunk shape");
        m_dataset = {H5Dcreate2(file, path, H5T_NATIVE_FLOAT, space.id(), H5P_DEFAULT, creation.id(), H5P_DEFAULT),
                     "create the demo's dataset"};
    }

    void appendRow()
    {
        std::array<float, columns> values{};
        for (std::size_t column = 0; column < columns; ++column)
            values[column] = std::sin(static_cast<float>(m_rows + column) / 20);
        const std::array<hsize_t, 2> start{m_rows++, 0};
        const std::array<hsize_t, 2> shape{m_rows, columns};
        check(H5Dset_extent(m_dataset.id(), shape.data()), "extend the demo's dataset");
        const SpaceHandle target(H5Dget_space(m_dataset.id()), "get a dataspace");
        const SpaceHandle source(H5Screate_simple(2, rowShape.data(), nullptr), "make a dataspace");
        check(H5Sselect_hyperslab(target.id(), H5S_SELECT_SET, start.data(), nullptr, rowShape.data(), nullptr),
              "select a row");
        check(H5Dwrite(m_dataset.id(), H5T_NATIVE_FLOAT, source.id(), target.id(), H5P_DEFAULT, values.data()),
              "write a row");
        check(H5Dflush(m_dataset.id()), "flush the demo's dataset");
    }

    static constexpr hsize_t columns = 16;

private:
    static constexpr std::array<hsize_t, 2> rowShape{1, columns};

    DatasetHandle m_dataset;
    hsize_t m_rows = 0;
};

/// The blocks that a reader passes on its way to the last chunk, from the object header down.
std::vector<format::Address> blocksToLastChunk(const format::File& file, std::string_view dataset)
{
    const auto header = browse::resolvePath(file, dataset);
    if (!header)
        throw Failure(header.error().message);
    std::vector blocks{*header};
    for (const browse::ObjectPart& part : browse::partsOf(file, *header)) {
        for (const format::StructureRef& node : monitor::pathToLastNode(file, part))
            blocks.push_back(node.address);
    }
    return blocks;
}

/// Imitates a write that a reader meets half done.
class Tearer
{
public:
    explicit Tearer(std::filesystem::path path)
        : m_path(std::move(path)), m_stream(m_path, std::ios::in | std::ios::out | std::ios::binary)
    {
        m_stream.exceptions(std::ios::failbit | std::ios::badbit);
    }

    void tearOneBlock()
    {
        const auto file = format::openFile(m_path);
        if (!file)
            throw Failure(file.error().message);
        // Half the tears hit the B-tree's last leaf, which libhdf5's counters never show.
        const bool hitsLeaf = m_random() % 2 == 0;
        const auto blocks = blocksToLastChunk(**file, hitsLeaf || m_random() % 4 == 0 ? treeDataset : arrayDataset);
        const format::Address block = hitsLeaf ? blocks.back() : blocks[m_random() % blocks.size()];
        // Ten retries take about 0.6 ms, so these fill both bins.
        constexpr std::array lengths{300us, 400us, 500us, 2000us, 6000us, 15000us};
        flipByte(block);
        std::this_thread::sleep_for(lengths[m_random() % lengths.size()]);
        flipByte(block);
    }

private:
    void flipByte(format::Address block)
    {
        // Each of these blocks checksums this byte, and none keeps its size there.
        const auto offset = static_cast<std::streamoff>(block.value + 14);
        const int byte = m_stream.seekg(offset).get();
        m_stream.seekp(offset).put(static_cast<char>(byte ^ 1)).flush();
    }

    std::filesystem::path m_path;
    std::fstream m_stream;
    std::mt19937 m_random{std::random_device()()};
};

} // namespace

void runDemoWriter(const std::filesystem::path& path, bool tears, const std::function<void()>& beat)
{
    const PropertyList access(H5Pcreate(H5P_FILE_ACCESS), "make a file access list");
    check(H5Pset_libver_bounds(access.id(), H5F_LIBVER_V110, H5F_LIBVER_V110), "choose the file format");
    const FileHandle file(H5Fcreate(path.c_str(), H5F_ACC_EXCL, H5P_DEFAULT, access.id()), "create the demo's file");
    GrowingDataset spectra(file.id(), arrayDataset, GrowingDataset::columns);
    GrowingDataset tiles(file.id(), treeDataset, H5S_UNLIMITED);
    check(H5Fstart_swmr_write(file.id()), "start SWMR writing");
    std::optional<Tearer> tearer;
    if (tears)
        tearer.emplace(path);

    using Clock = std::chrono::steady_clock;
    const auto end = Clock::now() + longestDemo;
    Clock::time_point nextBeat;
    for (std::uint64_t round = 0; Clock::now() < end; ++round) {
        spectra.appendRow();
        // Under SWMR, each flush of a B-tree writes new copies of its nodes, which would soon fill the file.
        if (round % (tears ? 4 : 256) == 0)
            tiles.appendRow();
        if (Clock::now() >= nextBeat) {
            if (std::filesystem::file_size(path) >= largestDemoFile)
                return;
            beat();
            nextBeat = Clock::now() + 1s;
        }
        if (tearer) {
            tearer->tearOneBlock();
            std::this_thread::sleep_for(15ms);
        }
    }
}

} // namespace h5loupe::hdf5
