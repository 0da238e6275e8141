#include "model/hdf5/handle.h"
#include "tests/analysis/library_view.h"

#include <random>

using namespace h5loupe;
using namespace h5loupe::hdf5;

namespace
{

/// Creates, resizes and deletes at random, with small nodes so that trees grow deep.
class RandomWriter
{
public:
    RandomWriter(const QString& path, unsigned seed) : m_random(seed)
    {
        const PropertyList creation(H5Pcreate(H5P_FILE_CREATE), "make a list");
        const PropertyList access(H5Pcreate(H5P_FILE_ACCESS), "make a list");
        m_isNew = seed % 2 == 1;
        H5Pset_libver_bounds(access.id(), m_isNew ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST);
        H5Pset_sizes(creation.id(), 4 << below(2), 8);
        H5Pset_sym_k(creation.id(), 2 + below(3), 1 + below(4));
        H5Pset_istore_k(creation.id(), 2 + below(6));
        if (m_isNew && below(2) == 0)
            H5Pset_file_space_strategy(
                creation.id(), below(2) == 0 ? H5F_FSPACE_STRATEGY_PAGE : H5F_FSPACE_STRATEGY_FSM_AGGR, true, 1);
        m_file = FileHandle(H5Fcreate(qPrintable(path), H5F_ACC_TRUNC, creation.id(), access.id()), "create");
    }

    void write()
    {
        std::vector<std::string> groups{"."};
        addDataset("plain");
        for (int step = 0; step < 12; ++step) {
            const std::string parent = groups[below(groups.size())];
            const std::string name = parent + "/step " + std::to_string(step);
            if (below(3) == 0) {
                addGroup(name);
                groups.push_back(name);
            } else {
                addDataset(name);
            }
            addAttributes(name);
            if (below(6) == 0 && groups.back() != name)
                check(H5Ldelete(m_file.id(), name.c_str(), H5P_DEFAULT), "delete");
        }
    }

private:
    unsigned below(std::size_t limit) { return m_random() % limit; }
    std::string randomName(unsigned number)
    {
        return std::string(1 + below(20), char('a' + below(26))) + std::to_string(number);
    }

    void addGroup(const std::string& path)
    {
        const PropertyList creation(H5Pcreate(H5P_GROUP_CREATE), "make a list");
        if (m_isNew && below(2) == 0)
            H5Pset_link_creation_order(creation.id(), H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
        const GroupHandle group(H5Gcreate2(m_file.id(), path.c_str(), H5P_DEFAULT, creation.id(), H5P_DEFAULT),
                                "add a group");
        std::vector<std::string> names;
        for (unsigned count = below(2) == 0 ? below(8) : below(200); count > 0; --count) {
            const char* name = names.emplace_back(randomName(count)).c_str();
            if (below(5) == 0)
                H5Lcreate_soft("/some/where", group.id(), name, H5P_DEFAULT, H5P_DEFAULT);
            else if (m_isNew && below(10) == 0)
                H5Lcreate_external("other.h5", "/there", group.id(), name, H5P_DEFAULT, H5P_DEFAULT);
            else
                check(H5Lcreate_hard(m_file.id(), below(2) == 0 ? "/" : "/plain", group.id(), name, H5P_DEFAULT,
                                     H5P_DEFAULT),
                      "link");
        }
        const unsigned share = below(4);
        for (const std::string& name : names) {
            if (below(4) < share)
                check(H5Ldelete(group.id(), name.c_str(), H5P_DEFAULT), "delete " + name);
        }
    }

    void addDataset(const std::string& path)
    {
        const int rank = 1 + int(below(3));
        const unsigned longest = rank == 1 ? 400 : rank == 2 ? 24 : 8;
        std::vector<hsize_t> shape, maximum, chunk;
        for (int axis = 0; axis < rank; ++axis) {
            shape.push_back(3 + below(longest));
            maximum.push_back(below(3) == 0 ? H5S_UNLIMITED : shape.back() + hsize_t{below(2)} * below(6));
            chunk.push_back(below(8) == 0 ? shape.back() : 1 + below(3));
        }
        const PropertyList creation(H5Pcreate(H5P_DATASET_CREATE), "make a list");
        H5Pset_chunk(creation.id(), rank, chunk.data());
        if (below(3) == 0)
            H5Pset_deflate(creation.id(), 1);
        else if (below(4) == 0)
            H5Pset_alloc_time(creation.id(), H5D_ALLOC_TIME_EARLY);
        const SpaceHandle space(H5Screate_simple(rank, shape.data(), maximum.data()), "make a shape");
        const DatasetHandle dataset(
            H5Dcreate2(m_file.id(), path.c_str(), H5T_NATIVE_INT, space.id(), H5P_DEFAULT, creation.id(), H5P_DEFAULT),
            "add a dataset");
        for (unsigned round = below(4); round > 0; --round) {
            writeSlab(dataset.id(), shape);
            for (int axis = 0; axis < rank; ++axis)
                shape[axis] = std::min<hsize_t>(maximum[axis], 2 + below(longest));
            check(H5Dset_extent(dataset.id(), shape.data()), "resize");
        }
    }

    void writeSlab(hid_t dataset, const std::vector<hsize_t>& shape)
    {
        std::vector<hsize_t> start, count;
        std::vector<int> values(1);
        for (const hsize_t size : shape) {
            start.push_back(below(size / 2));
            count.push_back(size - start.back());
            values.resize(values.size() * count.back());
        }
        std::ranges::generate(values, [&] { return int(below(1000)); });
        const SpaceHandle slab(H5Dget_space(dataset), "get a shape");
        const SpaceHandle memory(H5Screate_simple(int(shape.size()), count.data(), nullptr), "make a shape");
        H5Sselect_hyperslab(slab.id(), H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr);
        check(H5Dwrite(dataset, H5T_NATIVE_INT, memory.id(), slab.id(), H5P_DEFAULT, values.data()), "write");
    }

    void addAttributes(const std::string& path)
    {
        const ObjectHandle object(H5Oopen(m_file.id(), path.c_str(), H5P_DEFAULT), "open");
        const SpaceHandle scalar(H5Screate(H5S_SCALAR), "make a shape");
        std::vector<std::string> names;
        for (unsigned count = below(3) == 0 ? below(80) : below(4); count > 0; --count) {
            const int value = int(below(2000)) - 1000;
            const AttributeHandle attribute(H5Acreate2(object.id(), names.emplace_back(randomName(count)).c_str(),
                                                       H5T_NATIVE_INT, scalar.id(), H5P_DEFAULT, H5P_DEFAULT),
                                            "add an attribute");
            H5Awrite(attribute.id(), H5T_NATIVE_INT, &value);
        }
        for (const std::string& name : names) {
            if (below(3) == 0)
                check(H5Adelete(object.id(), name.c_str()), "delete");
        }
    }

    std::mt19937 m_random;
    bool m_isNew = false;
    FileHandle m_file;
};

} // namespace

class RandomFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void agreesWithTheLibrary_data()
    {
        QTest::addColumn<unsigned>("seed");
        const int wanted = qEnvironmentVariableIntValue("H5LOUPE_RANDOM_FILES");
        for (int seed = 0; seed < (wanted > 0 ? wanted : 30); ++seed)
            QTest::addRow("seed %d", seed) << unsigned(seed);
    }

    void agreesWithTheLibrary()
    {
        QFETCH(unsigned, seed);
        const QString path = test::scratchPath("random.h5");
        RandomWriter(path, seed).write();
        const test::Scanned scanned(path);
        VERIFY_NO_COMPLAINT(scanned.checkSound());
        VERIFY_NO_COMPLAINT(test::compareWithLibrary(scanned));
    }
};

H5LOUPE_TEST(RandomFilesTest)
#include "random_files_test.moc"
