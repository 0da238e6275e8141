#include "model/browse/object.h"
#include "model/format/file/open_file.h"
#include "model/hdf5/handle.h"
#include "model/values/dataset_values.h"
#include "model/values/numbers.h"
#include "tests/support/test.h"

#include <cmath>
#include <random>
#include <set>

using namespace h5loupe;
using namespace h5loupe::hdf5;

namespace
{

/// Has libhdf5 write one dataset of a random type, shape, layout and pipeline, in random parts, and read it back.
class RandomDataset
{
public:
    RandomDataset(const QString& path, unsigned seed) : m_random(seed)
    {
        const PropertyList fileCreation(H5Pcreate(H5P_FILE_CREATE), "make a list");
        const PropertyList access(H5Pcreate(H5P_FILE_ACCESS), "make a list");
        H5Pset_libver_bounds(access.id(), below(3) > 0 ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST);
#if H5_VERSION_GE(1, 14, 4)
        H5Pset_relax_file_integrity_checks(access.id(), H5F_RFIC_UNUSUAL_NUM_UNUSED_NUMERIC_BITS);
#endif
        H5Pset_istore_k(fileCreation.id(), 2 + below(6));
        H5Pset_userblock(fileCreation.id(), below(4) == 0 ? 512 : 0);
        {
            const FileHandle file(H5Fcreate(qPrintable(path), H5F_ACC_TRUNC, fileCreation.id(), access.id()), "create");
            write(file.id());
        }
        const FileHandle file(H5Fopen(qPrintable(path), H5F_ACC_RDONLY, access.id()), "open");
        const DatasetHandle dataset(H5Dopen2(file.id(), "d", H5P_DEFAULT), "open the dataset");
        const std::size_t count = countOf(m_shape);
        bytes.resize(count * H5Tget_size(m_type.id()));
        const herr_t status = H5Dread(dataset.id(), m_type.id(), H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data());
#if H5_VERSION_GE(1, 14, 6) && !H5_VERSION_GE(2, 0, 0)
        isBeyondLibrary = status < 0 && m_isScaled;
#endif
        if (isBeyondLibrary)
            return;
        check(status, "read");
        if (isAnyOf(H5Tget_class(m_type.id()), H5T_INTEGER, H5T_FLOAT)) {
            numbers.resize(count);
            check(H5Dread(dataset.id(), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers.data()), "read");
        }
    }

    unsigned below(std::uint64_t end) { return static_cast<unsigned>(m_random() % end); }

    /// Also gives the number, in the whole dataset, of each element that it selects.
    values::Selection select(std::vector<std::size_t>& places)
    {
        values::Selection selection;
        places = {0};
        for (const hsize_t size : m_shape) {
            values::Slice slice{.count = size, .isReversed = below(5) == 0};
            if (below(3) > 0) {
                slice.start = below(size);
                slice.step = below(2) == 0 ? 1 : 1 + below(7);
                slice.count = 1 + below((size - slice.start - 1) / slice.step + 1);
            }
            selection.axes.push_back(slice);
            for (const std::size_t outer : std::exchange(places, {})) {
                for (std::size_t taken = 0; taken < slice.count; ++taken)
                    places.push_back(outer * size + slice.start + taken * slice.step);
                if (slice.isReversed)
                    std::ranges::reverse(std::span(places).last(slice.count));
            }
        }
        return selection;
    }

    std::vector<std::uint8_t> bytes;
    /// Empty unless the type is a number.
    std::vector<double> numbers;
    bool isBeyondLibrary = false;

private:
    using Sizes = std::vector<hsize_t>;

    static std::size_t countOf(const Sizes& sizes)
    {
        return std::accumulate(sizes.begin(), sizes.end(), std::size_t{1}, std::multiplies());
    }

    TypeHandle number(bool isUsual)
    {
        const std::array bases{H5T_STD_U8LE,  H5T_STD_I8LE,  H5T_STD_I16LE, H5T_STD_U16LE,  H5T_STD_I32LE,
                               H5T_STD_U32LE, H5T_STD_I64LE, H5T_STD_U64LE, H5T_IEEE_F32LE, H5T_IEEE_F64LE};
        TypeHandle type(H5Tcopy(bases[below(bases.size())]), "copy a type");
        const hid_t id = type.id();
        H5Tset_order(id, below(2) == 0 ? H5T_ORDER_LE : H5T_ORDER_BE);
        if (isUsual || below(2) == 0)
            return type;
        if (H5Tget_class(id) == H5T_FLOAT) {
            check(H5Tset_fields(id, 15, 10, 5, 0, 10), "make a half float");
            H5Tset_ebias(id, 15);
            H5Tset_precision(id, 16);
            H5Tset_size(id, 2 + below(2));
        } else {
            H5Tset_size(id, H5Tget_size(id) + (below(4) == 0 ? 1 : 0));
            const std::size_t bits = 8 * H5Tget_size(id);
            const std::size_t precision = 2 + below(std::min<std::size_t>(bits, 53) - 1);
            H5Tset_precision(id, precision);
            H5Tset_offset(id, below(bits - precision + 1));
        }
        return type;
    }

    TypeHandle anyType()
    {
        const hsize_t length = 1 + below(4);
        if (below(4) > 0)
            return number(false);
        if (below(3) == 0)
            return {H5Tarray_create2(number(false).id(), 1, &length), "make an array"};
        TypeHandle text(H5Tcopy(H5T_C_S1), "copy a type");
        H5Tset_size(text.id(), length + 2);
        if (below(2) == 0)
            return text;
        TypeHandle record(H5Tcreate(H5T_COMPOUND, 29), "make a compound");
        H5Tinsert(record.id(), "first", 1, number(false).id());
        H5Tinsert(record.id(), "text", 11, text.id());
        H5Tinsert(record.id(), "last", 19, number(false).id());
        return record;
    }

    /// Noise does not pack, which makes optional filters skip a chunk.
    std::vector<std::uint8_t> someElements(std::size_t count)
    {
        const std::size_t size = H5Tget_size(m_type.id());
        std::vector<std::uint8_t> elements(count * std::max(size, sizeof(double)));
        const bool isNumber = isAnyOf(H5Tget_class(m_type.id()), H5T_INTEGER, H5T_FLOAT);
        if (!isNumber || (!m_isScaled && below(3) == 0)) {
            const unsigned kinds = below(2) == 0 ? 256 : 3;
            std::ranges::generate(elements, [&] { return below(kinds); });
            return elements;
        }
        for (std::size_t index = 0; index < count; ++index) {
            const double value = below(700) / 8.0 - 20;
            std::memcpy(&elements[index * sizeof value], &value, sizeof value);
        }
        check(H5Tconvert(H5T_NATIVE_DOUBLE, m_type.id(), count, elements.data(), nullptr, H5P_DEFAULT), "convert");
        return elements;
    }

    void addFilters(hid_t creation, std::size_t chunkElements)
    {
        const bool isFloat = H5Tget_class(m_type.id()) == H5T_FLOAT;
        if (m_isScaled)
            H5Pset_scaleoffset(creation, isFloat ? H5Z_SO_FLOAT_DSCALE : H5Z_SO_INT, isFloat ? below(4) : 0);
        else if (below(3) == 0)
            H5Pset_nbit(creation);
        else if (m_isUsual && chunkElements >= 16)
            H5Pset_szip(creation, below(2) == 0 ? H5_SZIP_NN_OPTION_MASK : H5_SZIP_EC_OPTION_MASK, 2 + 2 * below(8));
        if (below(2) == 0)
            H5Pset_shuffle(creation);
        if (below(2) == 0)
            H5Pset_deflate(creation, below(10));
        if (below(3) == 0)
            H5Pset_fletcher32(creation);
        if (below(4) == 0)
            H5Pset_chunk_opts(creation, H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS);
    }

    void write(hid_t file)
    {
        m_isUsual = below(3) == 0;
        m_isScaled = m_isUsual && below(2) == 0;
        m_type = m_isUsual ? number(true) : anyType();
        const int rank = static_cast<int>(below(12) == 0 ? 0 : 1 + below(4));
        const bool isChunked = rank > 0 && below(5) > 0;
        const bool isOneChunk = below(8) == 0;
        const bool hasSmallChunks = below(2) == 0;
        Sizes chunk, maximum;
        for (int axis = 0; axis < rank; ++axis) {
            const hsize_t size = 1 + below(std::array{3000, 90, 20, 9}[rank - 1]);
            const unsigned growth = isChunked && !isOneChunk ? below(4) : 0;
            m_shape.push_back(size);
            maximum.push_back(growth == 3 ? H5S_UNLIMITED : growth == 2 ? size + below(9) : size);
            chunk.push_back(isOneChunk ? size : 1 + below(hasSmallChunks ? std::min<hsize_t>(size, 3) : size));
        }
        const PropertyList creation(H5Pcreate(H5P_DATASET_CREATE), "make a list");
        if (isChunked) {
            H5Pset_chunk(creation.id(), rank, chunk.data());
            if (below(4) > 0)
                addFilters(creation.id(), countOf(chunk));
            else if (below(2) == 0)
                H5Pset_alloc_time(creation.id(), H5D_ALLOC_TIME_EARLY);
        } else if (countOf(m_shape) < 1000 && below(2) == 0) {
            H5Pset_layout(creation.id(), H5D_COMPACT);
        }
        if (below(2) == 0)
            H5Pset_fill_value(creation.id(), m_type.id(), someElements(1).data());
        const SpaceHandle space(H5Screate_simple(rank, m_shape.data(), maximum.data()), "make a dataspace");
        const DatasetHandle dataset(
            H5Dcreate2(file, "d", m_type.id(), space.id(), H5P_DEFAULT, creation.id(), H5P_DEFAULT), "make a dataset");
        for (unsigned parts = below(5); parts > 0; --parts)
            writePart(dataset.id(), space.id());
        // libhdf5 1.10 can crash when it resizes a dataset that has unfiltered edges and no chunk yet.
        if (isChunked && below(4) == 0 && H5Dget_storage_size(dataset.id()) > 0) {
            for (int axis = 0; axis < rank; ++axis)
                m_shape[axis] = 1 + below(std::min(maximum[axis], m_shape[axis] + 9));
            check(H5Dset_extent(dataset.id(), m_shape.data()), "resize");
        }
    }

    void writePart(hid_t dataset, hid_t space)
    {
        Sizes start, count;
        for (const hsize_t size : m_shape) {
            const bool isWhole = below(2) == 0;
            start.push_back(isWhole ? 0 : below(size));
            count.push_back(isWhole ? size : 1 + below(size - start.back()));
        }
        if (!m_shape.empty())
            H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr);
        const SpaceHandle memory(H5Screate_simple(static_cast<int>(count.size()), count.data(), nullptr),
                                 "make a space");
        check(H5Dwrite(dataset, m_type.id(), memory.id(), space, H5P_DEFAULT, someElements(countOf(count)).data()),
              "write");
    }

    std::mt19937 m_random;
    TypeHandle m_type;
    Sizes m_shape;
    bool m_isUsual = false;
    bool m_isScaled = false;
};

} // namespace

class RandomValuesTest : public QObject
{
    Q_OBJECT

    std::set<format::ChunkIndexType> m_indexes;
    std::set<LayoutClass> m_layouts;
    std::set<std::uint16_t> m_filters;

    void noteForm(const format::ObjectContent& dataset)
    {
        m_layouts.insert(dataset.layout->layoutClass);
        if (dataset.isChunked() && dataset.layout->address.isDefined())
            m_indexes.insert(dataset.layout->index);
        for (const format::Filter& filter : dataset.filters.value_or(format::FilterPipeline()).filters)
            m_filters.insert(filter.id);
    }

private slots:
    void agreesWithTheLibrary_data()
    {
        QTest::addColumn<unsigned>("seed");
        const int wanted = qEnvironmentVariableIntValue("H5LOUPE_RANDOM_FILES");
        for (int seed = 0; seed < std::max(wanted, 300); ++seed)
            QTest::addRow("seed %d", seed) << unsigned(seed);
    }

    void agreesWithTheLibrary()
    {
        QFETCH(unsigned, seed);
        const QString path = test::scratchPath("random.h5");
        RandomDataset written(path, seed);
        if (written.isBeyondLibrary)
            QSKIP("libhdf5 1.14.6 cannot read back a scale-offset chunk that needs all the bits of its type.");
        const auto file = *format::openFile(path.toStdString());
        const auto dataset = values::DatasetValues::open(*file, browse::resolvePath(*file, "d").value()).value();
        QVERIFY(!dataset->doubt());
        noteForm(dataset->object());
        const std::size_t size = dataset->type().size;
        for (int round = 0; round < 4; ++round) {
            std::vector<std::size_t> places;
            const values::Selection selection = written.select(places);
            std::vector<std::uint8_t> wanted;
            for (const std::size_t place : places)
                std::copy_n(&written.bytes[place * size], size, std::back_inserter(wanted));

            const values::Values read = dataset->read(selection).value();
            for (const values::Gap& gap : read.gaps)
                QVERIFY2(gap.kind() == values::GapKind::Absent, toPhrase(gap).text().c_str());
            QVERIFY(read.bytes == wanted);

            std::vector<std::uint8_t> joined;
            const auto join = [&](const values::Values& piece) {
                joined.insert(joined.end(), piece.bytes.begin(), piece.bytes.end());
                return true;
            };
            QVERIFY(dataset->readInPieces(selection, join, {}, wanted.size() / (1 + written.below(40))));
            QVERIFY(joined == wanted);

            QCOMPARE(values::isNumber(dataset->type()), !written.numbers.empty());
            std::vector<double> numbers(written.numbers.empty() ? 0 : places.size());
            if (!numbers.empty())
                values::toDoubles(dataset->type(), read.bytes, numbers);
            for (std::size_t index = 0; index < numbers.size(); ++index) {
                const double number = written.numbers[places[index]];
                QVERIFY(std::isnan(number) ? std::isnan(numbers[index]) : numbers[index] == number);
            }
        }
    }

    void theSeedsReachEveryForm()
    {
        QCOMPARE(m_indexes.size(), 6U);
        QCOMPARE(m_layouts.size(), 3U);
        QCOMPARE(m_filters.size(), 6U);
    }
};

H5LOUPE_TEST(RandomValuesTest)
#include "random_values_test.moc"
#include <numeric>
