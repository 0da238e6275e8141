#include "model/browse/inspection.h"
#include "model/hdf5/handle.h"
#include "model/scan/place.h"
#include "tests/analysis/library_view.h"
#include "tests/analysis/spoiling.h"

#include <QFile>

using namespace h5loupe;
using namespace h5loupe::browse;
using namespace h5loupe::diagnosis;
using namespace h5loupe::scan;
using namespace h5loupe::hdf5;

class RareStructuresTest : public QObject
{
    Q_OBJECT

    const QString m_path = test::scratchPath("rare.h5");
    PropertyList m_creation;
    PropertyList m_access;

    FileHandle create() const
    {
        return {H5Fcreate(qPrintable(m_path), H5F_ACC_TRUNC, m_creation.id(), m_access.id()), "create"};
    }

    static void addAttribute(hid_t object, const std::string& name, hsize_t elements)
    {
        const SpaceHandle space(H5Screate_simple(1, &elements, nullptr), "make a shape");
        const AttributeHandle attribute(
            H5Acreate2(object, name.c_str(), H5T_NATIVE_INT, space.id(), H5P_DEFAULT, H5P_DEFAULT), "add");
        H5Awrite(attribute.id(), H5T_NATIVE_INT, std::vector<int>(elements, 7).data());
    }

    static bool hasTree(const Scan& scan, int type)
    {
        return std::ranges::any_of(scan.indexes, [&](const IndexRow& row) {
            return row.form == index::IndexForm::BTree2 && row.type == type;
        });
    }

    static std::uint64_t bytesOf(const Scan& scan, StructureKind kind) { return scan.space.byKind[std::size_t(kind)]; }

    static QByteArray checkAll(const test::Scanned& scanned)
    {
        return scanned.checkSound() + test::compareWithLibrary(scanned);
    }

private slots:
    void init()
    {
        m_creation = PropertyList(H5Pcreate(H5P_FILE_CREATE), "make a list");
        m_access = PropertyList(H5Pcreate(H5P_FILE_ACCESS), "make a list");
        H5Pset_libver_bounds(m_access.id(), H5F_LIBVER_LATEST, H5F_LIBVER_LATEST);
    }

    void sharedMessagesInAListAndATree()
    {
        H5Pset_shared_mesg_nindexes(m_creation.id(), 2);
        H5Pset_shared_mesg_index(m_creation.id(), 0, H5O_SHMESG_DTYPE_FLAG | H5O_SHMESG_FILL_FLAG, 1);
        H5Pset_shared_mesg_index(m_creation.id(), 1, H5O_SHMESG_SDSPACE_FLAG | H5O_SHMESG_ATTR_FLAG, 1);
        {
            const FileHandle file = create();
            for (int index = 0; index < 160; ++index) {
                const hsize_t size = 1 + index / 2;
                const SpaceHandle space(H5Screate_simple(1, &size, nullptr), "make a shape");
                const DatasetHandle dataset(H5Dcreate2(file.id(), std::to_string(index).c_str(), H5T_IEEE_F64LE,
                                                       space.id(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
                                            "add");
                for (int attribute = 0; attribute < (index < 3 ? 12 : 1); ++attribute)
                    addAttribute(dataset.id(), "a" + std::to_string(attribute), 2);
            }
        }
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        QVERIFY(hasTree(scanned.scan, 7));
        QVERIFY(bytesOf(scanned.scan, StructureKind::SharedMessageList) > 0);
        const ObjectDetails last = describeObject(*scanned.file, scanned.addressOf("/159"));
        QCOMPARE(last.summary.shapeText + " " + last.summary.typeText + " " + last.attributes.at(0).valueText,
                 "80 float64 [7, 7]");
    }

    void filteredHeapWithHugeLinks()
    {
        {
            const FileHandle file = create();
            const PropertyList creation(H5Pcreate(H5P_GROUP_CREATE), "make a list");
            H5Pset_deflate(creation.id(), 6);
            const GroupHandle group(H5Gcreate2(file.id(), "packed", H5P_DEFAULT, creation.id(), H5P_DEFAULT), "add");
            for (int index = 0; index < 300; ++index) {
                const std::string name = std::to_string(index) + std::string(index % 100 == 99 ? 5000 : 10, 'x');
                check(H5Lcreate_hard(file.id(), "/", group.id(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT), "link");
            }
        }
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        QVERIFY(hasTree(scanned.scan, 2));
    }

    void everyWidth_data()
    {
        QTest::addColumn<int>("address");
        QTest::addColumn<int>("length");
        QTest::addColumn<bool>("isNew");
        for (const int address : {2, 4, 8}) {
            for (const int length : {2, 4, 8}) {
                QTest::addRow("old %d %d", address, length) << address << length << false;
                QTest::addRow("new %d %d", address, length) << address << length << true;
            }
        }
    }

    void everyWidth()
    {
        QFETCH(int, address);
        QFETCH(int, length);
        QFETCH(bool, isNew);
        H5Pset_sizes(m_creation.id(), address, length);
        H5Pset_libver_bounds(m_access.id(), isNew ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST);
        // libhdf5 cannot read back a fractal heap whose 64 KiB blocks overflow a length of two bytes.
        const int count = isNew && length == 2 ? 4 : 20;
        {
            const FileHandle file = create();
            for (int index = 0; index < count; ++index) {
                const GroupHandle group(
                    H5Gcreate2(file.id(), std::to_string(index).c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT), "add");
                addAttribute(file.id(), std::to_string(index), index == 15 ? 1500 : 3);
            }
        }
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        QCOMPARE(scanned.file->widths().address, address);
        QCOMPARE(scanned.scan.objects.size(), count + 1U);
        if (isNew && length > 2)
            QVERIFY(hasTree(scanned.scan, address + length < 8 ? 3 : 1));
    }

    void blocksThatExistOnlyInTheCacheImage()
    {
        H5AC_cache_image_config_t image{H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION, true, false,
                                        H5AC__CACHE_IMAGE__ENTRY_AGEOUT__NONE};
        H5Pset_mdc_image_config(m_access.id(), &image);
        {
            const FileHandle file = create();
            for (int index = 0; index < 30; ++index)
                GroupHandle(H5Gcreate2(file.id(), std::to_string(index).c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
                            "add");
        }
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        const StructureRef tree = scanned.scan.indexes.at(0).top;
        QVERIFY(inspect(*scanned.file, tree).bytes.start != tree.address);
    }

    void freeSpaceIsWhatTheLibraryReports()
    {
        test::runPython(R"(
with h5py.File(path, 'w', fs_strategy='fsm', fs_persist=True) as f:
    for i in range(9): f[str(i)] = np.arange(3000)
    del f['1'], f['4'], f['5']
)",
                        m_path);
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        const FileHandle file(H5Fopen(qPrintable(m_path), H5F_ACC_RDONLY, H5P_DEFAULT), "open");
        QCOMPARE(scanned.scan.space.freeBytes, std::uint64_t(H5Fget_freespace(file.id())));
    }

    void freeListsAreDroppedOnceAnOlderLibraryHasWritten()
    {
        freeSpaceIsWhatTheLibraryReports();
        const test::Scanned sound(m_path);
        const StructureRef extension{StructureKind::ObjectHeader, sound.file->superblock().extension};
        Inspection header = inspect(*sound.file, extension);
        if (const format::Field* next = test::fieldNamed(header.fields, "continuation"))
            header = inspect(*sound.file, *next->link);
        const auto& message = test::fieldNamed(header.fields, "file space info")->children;
        const Address flags = test::fieldNamed(message, "message flags")->bytes.start;
        test::Spoilt marked(sound);
        marked.put(flags, 1, marked.get(flags, 1) | 0x20);
        if (test::fieldNamed(header.fields, "checksum") != nullptr)
            marked.reseal({header.bytes.start, header.bytes.size - 4});
        const test::Scanned scanned = marked.save();
        QVERIFY2(scanned.errors().empty(), scanned.report());
        const FileHandle file(H5Fopen(qPrintable(marked.path), H5F_ACC_RDONLY, H5P_DEFAULT), "open");
        QCOMPARE(scanned.scan.space.freeBytes, std::uint64_t(H5Fget_freespace(file.id())));
    }

    void aHeapsFreeListAsItWasBeforeHdf5_1_8_0()
    {
        test::runPython("with h5py.File(path, 'w', libver='latest') as f:\n"
                        "    for i in range(10): f['g/%d' % i] = i",
                        m_path);
        const test::Scanned sound(m_path);
        test::Spoilt old(sound);
        const ByteRange list = old.find(StructureKind::FreeSpaceSections, "/g");
        const ByteRange manager = old.find(StructureKind::FreeSpaceHeader, "/g");
        // The one section's size, from byte 14 of the list, loses its third byte.
        old.bytes.remove(qsizetype(list.start.value) + 16, 1).insert(qsizetype(list.end().value) - 1, '\0');
        old.reseal({list.start, list.size - 5});
        old.put(manager.start + (manager.size - 20), 8, list.size - 1);
        old.reseal({manager.start, manager.size - 4});
        VERIFY_NO_COMPLAINT(old.save().checkSound());
    }

    void pagedArraysWithUnwrittenPages()
    {
        test::runPython(R"(
with h5py.File(path, 'w', libver='latest') as f:
    for name, maximum in ('fixed', 300000), ('growing', None):
        d = f.create_dataset(name, (300000,), 'i2', maxshape=(maximum,), chunks=(1,))
        for i in 0, 5000, 140000, 141500, 299999: d[i] = i % 999 + 1
)",
                        m_path);
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        QVERIFY(bytesOf(scanned.scan, StructureKind::FixedArrayPage) > 0);
        QVERIFY(bytesOf(scanned.scan, StructureKind::ExtensibleArrayPage) > 0);
        const StructureRef top = partsOf(*scanned.file, scanned.addressOf("/growing")).front().ref;
        const Lookup lookup = lookUp(*scanned.file, top, "[141500]").value();
        QCOMPARE(lookup.path.back().kind, StructureKind::ExtensibleArrayPage);
        QVERIFY(!inspect(*scanned.file, lookup.path.back()).fault);
        QVERIFY(!lookUp(*scanned.file, top, "200000")->target);
        QVERIFY(!lookUp(*scanned.file, top, "1, 2"));
    }

    void valuesThatLieInOtherFiles()
    {
        test::runPython(R"(
with h5py.File(path, 'w', libver='latest') as f:
    f.create_dataset('outside', (10,), 'i4', external=[('first.bin', 0, 20), ('second.bin', 0, 20)])
    layout = h5py.VirtualLayout((2, 10), 'i4')
    layout[0], layout[1, ::2] = h5py.VirtualSource('a.h5', 'x', (10,)), h5py.VirtualSource('.', 'y', (5,))
    f.create_virtual_dataset('virtual', layout)
)",
                        m_path);
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        using Texts = std::vector<std::string>;
        QCOMPARE(describeObject(*scanned.file, scanned.addressOf("/outside")).dataset->sources,
                 (Texts{"first.bin", "second.bin"}));
        QCOMPARE(describeObject(*scanned.file, scanned.addressOf("/virtual")).dataset->sources,
                 (Texts{"a.h5:x", ".:y"}));
    }

    void heapsThatOnlyValuesPointToAreFound()
    {
        test::runPython(R"(
with h5py.File(path, 'w') as f:
    f['gone'] = np.ones(5000)
    f['text'] = ['line %d' % i * 40 for i in range(2000)]
    del f['gone']
)",
                        m_path);
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        QCOMPARE(qsizetype(scanned.extentsOf(StructureKind::GlobalHeap, "").size()),
                 test::readFile(m_path).count("GCOL"));
        QVERIFY(scanned.scan.space.unaccountedBytes < 45'000);
    }

    void aNamedTypeWithNoLinkHasNoPath()
    {
        test::runPython(R"(
with h5py.File(path, 'w') as f:
    f['type'] = np.dtype('u2')
    f.create_dataset('user', (3,), f['type'])
    del f['type']
)",
                        m_path);
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        QCOMPARE(scanned.scan.objects.at(2).kind, ObjectKind::Datatype);
        QVERIFY(!scanned.scan.pathOf(ObjectIndex{2}));
    }

    void costFollowsMetadataInASparseTerabyte()
    {
        test::runPython(R"(
with h5py.File(path, 'w', libver='latest') as f:
    f.create_dataset('vast', (2**40,), 'u1')[-1] = 1
    f.create_dataset('far', data=np.arange(4000).reshape(40, 100), chunks=(4, 10), maxshape=(None, None))
    f.attrs['note'] = 'text'
)",
                        m_path);
        const test::Scanned scanned(m_path);
        VERIFY_NO_COMPLAINT(checkAll(scanned));
        QVERIFY(scanned.scan.bytesRead < 100'000);
        const Address far = scanned.extentsOf(StructureKind::BTree2Leaf, "/far").back().bytes.start;
        QVERIFY(far.value > std::uint64_t{1} << 40);
        QCOMPARE(resolvePlace(*scanned.file, &scanned.scan, toText(far + 9))->ref.address.value, far.value);
        QFile::remove(m_path);
    }

    void readsAreMergedButLeaveTheDataAlone()
    {
        test::runPython(R"(
with h5py.File(path, 'w') as f:
    for i in range(3000): f['small/%d' % i] = i
    for i in range(100): f['large/%d' % i] = np.ones(30000)
)",
                        m_path);
        const test::Scanned scanned(m_path);
        QVERIFY(scanned.scan.readCalls < 200);
        QVERIFY(scanned.scan.bytesRead < 4 * scanned.scan.space.metadataBytes);
    }
};

H5LOUPE_TEST(RareStructuresTest)
#include "rare_structures_test.moc"
