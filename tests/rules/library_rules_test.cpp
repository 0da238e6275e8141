// One row for each rule that is taken from libhdf5. The library is asked too: it must fail, or read something else.

#include "tests/fuzz/differential/library_process.h"
#include "tests/fuzz/differential/specimen.h"
#include "tests/support/test.h"

#include <QRegularExpression>

#include <hdf5.h>

#include <algorithm>

using namespace h5loupe;
using namespace h5loupe::test;

namespace
{

constexpr std::uint64_t ones = format::allOnes;

struct Edit {
    /// The end of the identifier of one of the object's fields.
    std::string field;
    std::uint64_t value = 0;
    /// Changes only this byte of the field.
    std::optional<std::uint64_t> byte;
    /// Fields with that identifier to pass over; -1 takes the last.
    int skipped = 0;
    /// The value is added to the one that is there.
    bool isRelative = false;
};

Edit movedBy(std::int64_t step, const char* field, int skipped = 0)
{
    return {field, static_cast<std::uint64_t>(step), {}, skipped, true};
}

/// Which releases of libhdf5 were seen to mind.
enum class Minded : std::uint8_t { Always, In110, Since114, Since22 };

bool mustLinkedLibraryMind(Minded minded)
{
    switch (minded) {
    case Minded::Always:
        return true;
    case Minded::In110:
        return H5_VERSION_LE(1, 11, 0);
    case Minded::Since114:
        return H5_VERSION_GE(1, 14, 6);
    case Minded::Since22:
        return H5_VERSION_GE(2, 2, 0);
    }
    return true;
}

struct Row {
    std::string specimen;
    std::string object;
    std::vector<Edit> edits;
    /// A regular expression.
    QString words;
    Minded minded = Minded::Always;
    diagnosis::Severity severity = diagnosis::Severity::Error;
};

void addRow(const Row& row)
{
    const Edit& edit = row.edits.front();
    QTest::addRow("%s:%s %s[%d]+%d = %#llx", row.specimen.c_str(), row.object.c_str(), edit.field.c_str(), edit.skipped,
                  int(edit.byte.value_or(0)), static_cast<unsigned long long>(edit.value))
        << row;
}

void add(const char* specimen, const char* object, const Edit& edit, const char* words, Minded minded = Minded::Always)
{
    addRow({specimen, object, {edit}, words, minded});
}

void addWarning(const char* specimen, const char* object, const Edit& edit, const char* words,
                Minded minded = Minded::Always)
{
    addRow({specimen, object, {edit}, words, minded, diagnosis::Severity::Warning});
}

Change changeFor(const Specimen& specimen, const std::string& object, const Edit& edit)
{
    std::vector<format::ByteRange> found;
    for (const SpecimenField& field : specimen.fields()) {
        if (field.owner == object && field.id.ends_with(edit.field))
            found.push_back(field.bytes);
    }
    if (found.empty())
        qFatal("%s has no field %s", object.c_str(), edit.field.c_str());
    const format::ByteRange bytes = edit.skipped < 0 ? found.back() : found.at(edit.skipped);
    return {edit.byte ? format::ByteRange{bytes.start + *edit.byte, 1} : bytes,
            edit.value + (edit.isRelative ? specimen.numberAt(bytes) : 0)};
}

void addHeaderRows()
{
    addRow({"layouts_old",
            "/compact",
            {{"nil.message_flags", 0x80}, {"nil.message_type", 0x77}},
            "unknown type 119.*needed for reading"});
    add("layouts_old", "/compact", {"nil.message_type", 0x16}, "reference count message");
    add("layouts_old", "/compact", {"object_header.message_count", 2}, "counts 2 messages", Minded::Since22);
    add("attributes_old", "/", movedBy(1, "continuation.length", -1), "leave 1 byte over", Minded::Since114);
    add("attributes_new", "", {"nil.message_size", 0}, "leave 3 bytes over", Minded::Since114);
    add("layouts_old", "/compact", {"nil.message_flags", 0x02}, "nil message has the flags 0x02", Minded::Since22);
    add("layouts_old", "/compact", {"dataspace.version", 9}, "is 9, .*no known libhdf5");
    addWarning("layouts_new", "/compact", {"dataspace.version", 9}, "is 9, and the specification has 1 to 2");
    add("dense_attributes_new", "/x", {"huge_object.attribute.version", 9}, "is 9, .*no known libhdf5");
    add("many_links_old", "/many", {"symbol_table.message_type", 0x77}, "describes no group");
    add("layouts_old", "/compact", {"layout.message_type", 0}, "lacks the dataspace, datatype or layout");
    add("dense_attributes_new", "/x", {"fewest_dense_attributes", 9}, "heap above 2, and back below 9");
    add("committed_old", "/x", {"datatype.object_address", ones}, "shared message has no address");
    add("committed_old", "/x", {"datatype.sharing_type", 1}, "version 2 cannot lie in a heap");
    add("attributes_old", "/", {"attribute.dataspace_size", 0x17, {}, 1}, "needs 8 bytes, and only 7 remain");
    add("layouts_old", "/compact", {"nil.message_type", 0x0e}, "is not 14 digits");
}

void addFileRows()
{
    add("links_old", "", {"superblock.consistency_flags", 1, 3}, "only three bits", Minded::Since22);
    add("layouts_old", "", {"root_group_entry.object_address", 0x320}, "root, and it is no group");
    add("shared_list_new", "", {"table_address", ones}, "table of shared messages has no address");
    add("shared_list_new", "", {"index.heap_address", ones}, "and has no heap");
    add("paged_new", "", {"page_size", 0}, "pages have 0 bytes", Minded::Since22);
    addRow({"paged_new", "", {{"file_space_info.version", 0}, {"file_space_info.strategy", 5}}, "strategy is 5"});
    add("cache_image_new", "", {"image_length", 1}, "claims 1 byte, and its message");
    addWarning("cache_image_new", "", {"cache_image.flags", 1}, "resize status");
    add("cache_image_new", "", {"entry.ring", 9}, "cannot lie in ring 9", Minded::Since22);
    add("cache_image_new", "", {"entry.type", 40}, "unknown type 40", Minded::Since22);
    add("cache_image_new", "", {"entry.age", 101}, "age 101", Minded::Since22);
    add("cache_image_new", "", {"entry.children", 2, {}, -1}, "no parent, and has 2 children", Minded::Since22);

    add("cache_image_new", "", {"entry.parent_address", 1}, "parent at 0x1,");
}

void addGroupRows()
{
    add("links_old", "/g", {"first_free_block", ones}, "free list ends with all ones");
    add("links_old", "/g", {"symbol_table.btree_address", ones}, "has no B-tree");
    add("links_old", "/g", {"local_heap.data.text", '/', 1}, "no path can hold");
    add("layouts_old", "/", {"node.entry.name_offset", 0x19}, "no name at heap offset 25");
    add("layouts_old", "/", {"key.name_offset", 0x10}, "first key has no name");
    add("layouts_old", "/", {"key.name_offset", 0x40, {}, -1}, "its parent's key is");
    add("links_new", "/g", {"link.name", '/', 1}, "no path can hold");
    add("links_new", "/", {"link.name", 'g'}, "two links named \"g\"");
    add("links_new", "/g", {"link.value_length", 0}, "empty path");
    addWarning("links_new", "/outside", {"version_and_flags", 0x10}, "version and flags 0x10");
    add("many_links_new", "/many", {"link_info.heap_address", ones}, "only one of a heap and a name index");
    add("ordered_links_new", "/few", {"next_creation_index", ones}, "negative place", Minded::Since22);
}

void addHeapRows()
{
    add("shared_tree_new", "", {"id_length", 0}, "its IDs have 0 bytes");
    add("many_links_new", "/many", {"managed_space", 20}, "manages only 20");
    add("packed_links_new", "/packed", {"fractal_heap.header.flags", 0}, "filtered, but have no checksums");
    add("packed_links_new", "/packed", {"fractal_heap.header.filter_pipeline.filter.parameters", 10},
        "10 as the level");
    add("ordered_links_new", "/dense", {"record.heap_id", 1, 1, -1}, "heap IDs are not those of the name index");
    add("many_links_new", "/many", {"record.heap_id", 0, 1}, "leads to no object");
    add("dense_attributes_new", "/x", {"id_length", 24}, "leads to no object");
    add("dense_attributes_new", "/x", {"header.huge_objects", 0}, "index of huge objects, and counts none");
    add("dense_attributes_new", "/x", {"record.length", 0}, "it has size 0");
    add("attributes_old", "", movedBy(-1, "global_heap.object.size", -1), "free space ends", Minded::Since114);
    add("attributes_old", "/", {"attribute.value", 9, 13, -1}, "lacks object 9, an attribute's value", Minded::Since22);
    add("attributes_old", "/", {"attribute.value", 0, 0}, "has 5 bytes, and an attribute's value needs 0",
        Minded::Since22);
    add("narrow_new", "/chunked", {"attribute.datatype.size", 4}, "values of 4 bytes, and each needs 12");
    add("fill_values_old", "/text", {".fill_value.value", 9, 12}, "lacks object 9, a fill value", Minded::Since22);
}

void addTypeRows()
{
    add("plain_types_old", "/string", {"class_bits", 0x03}, "padding 3");
    add("plain_types_old", "/string", {"class_bits", 0x21}, "neither ASCII nor UTF-8");
    add("heap_types_old", "/strings", {"class_bits", 0x201}, "neither ASCII nor UTF-8");
    add("plain_types_old", "/opaque", {"class_bits", 1}, "no multiple of 8", Minded::Since114);
    add("heap_types_old", "/strings", {"base_type.class_and_version", 0x12}, "precision of 0");
    add("heap_types_old", "/ragged", {"class_bits", 2}, "neither a sequence nor a string", Minded::Since22);
    add("heap_types_old", "/strings", {"base_type.size", 2}, "characters are not", Minded::Since22);
    add("attributes_old", "/", {"datatype.base_type.class_and_version", 0x14}, "characters are not");
    add("heap_types_old", "/region", {"class_bits", 0}, "reference has 12 bytes, and its kind needs 8");
    addWarning("heap_types_new", "/object", {"class_bits", 8}, "reference has type 8", Minded::Since114);
    add("nested_types_old", "/enum", {"datatype.class_bits", 0}, "enum has no values", Minded::In110);
    add("nested_types_old", "/enum", {"datatype.name", 0, 0}, "value with no name", Minded::Since22);
    add("nested_types_old", "/enum", {"base_type.class_and_version", 0x30}, "value with no name", Minded::Since22);
    add("nested_types_old", "/pair", {"member.name", 'b', 0}, "two members named \"b\"");
    add("nested_types_old", "/array", {"type.rank", 33}, "array has 33 dimensions");
    add("nested_types_old", "/pair", {"member.rank", 1}, "array of no elements");
    addRow({"plain_types_old", "/float", {{"class_bits", 0x60, 0}, {"class_and_version", 0x31}}, "byte order 2"});
}

void addStorageRows()
{
    add("fill_values_old", "/chunked", {".fill_value.size", 2}, "fill value has 2 bytes, and its type 4");
    add("fill_values_old", "/text", {".fill_value.size", 8}, "fill value has 8 bytes, and its type 16");
    add("fill_values_new", "/unwritten", {".fill_value.size", 0}, "follows, and has no size");
    add("fill_values_new", "/unwritten", {".fill_value.flags", 0x3a}, "both undefined and given");
    add("fill_values_old", "/chunked", {"write_time", 3}, "write time 3", Minded::In110);
    addRow({"fill_values_old",
            "/chunked",
            {{"old_fill_value.size", 2}, {".fill_value.message_type", 0}},
            "fill value has 2 bytes"});
    add("external_old", "/x", {"allocated_slots", 0}, "has room for 0");
    add("external_old", "/x", {"file.name_offset", 0}, "no name at heap offset 0");
    add("external_old", "/x", {"file.file_offset", ones}, "negative offset");
    add("external_old", "/x", {"file.size", 1}, "external files hold 57 bytes");
    add("external_old", "/x", {"file.size", ones}, "follows an unlimited one", Minded::Since22);
    addRow({"layouts_old",
            "/unwritten",
            {{"dataspace.size", 0x40, 7}, {"maximum_size", ones}},
            "more bytes than 64 bits"});
    add("virtual_new", "/virtual", {"dataspace.size", 1}, "mapping 1 needs a shape of 2 . 2");
    add("virtual_new", "", {"virtual_selection.coordinates", 0, 12, -1}, "takes 2 elements, and fills 1");
    add("virtual_new", "", {"virtual_selection.coordinates", 9, 0}, "a block from 9 to 0");
    add("virtual_new", "", {"virtual_selection.rank", 0}, "selection has no dimensions");
    add("virtual_new", "", movedBy(1, "global_heap.object.size"), "leave 1 byte of their object over");
}

void addChunkRows()
{
    add("chunk_indexes_old", "/tree", {"dataspace.size", 0x80, 7}, "dimension of 2.63 or more");
    add("chunk_indexes_new", "/fixed", {"maximum_size", 0xff, 7, -1}, "more chunks than 64 bits");
    add("chunk_indexes_new", "/growing", {"maximum_size", 4, {}, -1}, "has 0 unlimited dimensions");
    add("chunk_indexes_old", "/tree", {"layout.chunk_size", 0x80, 3}, "holds less than 4 GiB");
    add("chunk_indexes_old", "/tree", {"layout.dimensionality", 0}, "dimensionality 0");
    add("chunk_indexes_new", "/fixed", {"layout.page_bits", 0}, "0 as \"page bits\"");
    add("chunk_indexes_new", "/tree", {"layout.split_percent", 101}, "101 as \"split percent\"", Minded::Since22);
    add("chunk_indexes_new", "/growing", {"index_block_address", ones}, "has no index block");
    add("packed_indexes_old", "/fixed", {"key.element_offset", 5, {}, -1}, "lies inside a chunk", Minded::Since114);
    add("packed_indexes_new", "/fixed", {"filter_pipeline.message_type", 0}, "elements have 14 bytes.*need 8");
    add("packed_indexes_new", "/fixed", {"layout.version", 5}, "elements have 14 bytes.*need 20");
    add("packed_indexes_new", "/tree", {"layout.version", 5}, "records have 30 bytes.*need 36");
    add("heap_types_new", "/ragged", {"element_size", 15}, "elements of 15 bytes", Minded::Since22);
    add("no_index_new", "/single", {"layout.chunk_size", 3}, "does not cover its shape");
    add("no_index_new", "/packed", {"filter_pipeline.message_type", 0}, "it has no filters");
    add("no_index_new", "/packed", {"stored_size", 0}, "has size 0");
}

void addFilterRows()
{
    add("filters_old", "/three", {"filter_count", 0}, "lists 0 filters");
    add("filters_old", "/shuffle", {"name_length", 9}, "no multiple of 8");
    add("filters_old", "/shuffle", {"filter.id", 9}, "reserved number 9");
    add("filters_old", "/shuffle", {"key.chunk_size", 40},
        "has 40 bytes, and by the dataset's header a whole one has 48");
    add("filters_old", "/shuffle", {"filter.parameters", 2},
        "shuffle filter has 2 as the element size, and needs 4.*2 chunks");
    add("filters_old", "/shuffle", {"parameter_count", 2}, "has 2 parameters, and needs 1");
    add("filters_old", "/three", {"filter.parameters", 10, {}, 1}, "10 as the level");
    add("filters_old", "/szip", {"filter.parameters", 0, 4}, "0 as the pixels of a block");
    add("bit_filters_old", "/nbit", {"filter.parameters", 19, 24}, "19 as the precision, and needs 20");
    add("bit_filters_old", "/scaled", {"filter.parameters", 0, 0}, "0 as the kind of scaling");
    add("bit_filters_old", "/scaled", {"filter.parameters", 33, 4}, "33 as the bits kept");
    add("bit_filters_old", "/scaled", {"filter.parameters", 1, 24}, "1 as the byte order");
}

} // namespace

Q_DECLARE_METATYPE(Row)

class LibraryRulesTest : public QObject
{
    Q_OBJECT

    const std::filesystem::path m_folder = scratchPath("specimens").toStdString();
    const std::filesystem::path m_copy = m_folder / "spoilt";

    struct Verdicts {
        std::vector<Alarm> alarms;
        /// It fails, or reads something else than from the sound file.
        bool libraryMinds = false;
    };

    Verdicts judge(const Row& row) const
    {
        const Specimen specimen(m_folder / (row.specimen + ".h5"));
        std::vector<Change> changes;
        changes.reserve(row.edits.size());
        for (const Edit& edit : row.edits)
            changes.push_back(changeFor(specimen, row.object, edit));
        specimen.writeCopy(m_copy, changes);
        const LibraryReading reading = LibraryProcess(m_copy).read();
        return {alarmsOf(m_copy), reading.outcome != LibraryOutcome::Read ||
                                      reading.digest != LibraryProcess(specimen.path()).read().digest};
    }

    static QByteArray reportOf(const std::vector<Alarm>& alarms)
    {
        QByteArray report;
        for (const Alarm& alarm : alarms)
            report += (alarm.object + ": " + alarm.message + '\n').c_str();
        return report;
    }

private slots:
    void initTestCase()
    {
        const Output made = runProgram(pythonPath(), {H5LOUPE_MAKE_SPECIMENS, m_folder.c_str()});
        QVERIFY2(made.status == 0, made.err);
    }

    void oneFindingNamesWhatTheLibraryMinds_data()
    {
        QTest::addColumn<Row>("row");
        addHeaderRows();
        addFileRows();
        addGroupRows();
        addHeapRows();
        addTypeRows();
        addStorageRows();
        addChunkRows();
        addFilterRows();
    }

    void oneFindingNamesWhatTheLibraryMinds()
    {
        QFETCH(Row, row);
        const auto [alarms, libraryMinds] = judge(row);
        QVERIFY2(alarms.size() == 1 && QString(reportOf(alarms)).contains(QRegularExpression(row.words)) &&
                     severityOf(alarms[0].code) == row.severity &&
                     (row.object.empty() || alarms[0].object == row.object),
                 reportOf(alarms));
        QVERIFY(libraryMinds || !mustLinkedLibraryMind(row.minded));
    }

    // The block that the entry held is lost too, which is a finding of its own.
    void twoEntriesOfACacheImageCannotShareAnAddress()
    {
        const auto [alarms, libraryMinds] = judge({"cache_image_new", "", {{"entry.address", 0x61, {}, -1}}});
        QVERIFY2(reportOf(alarms).contains("no address of its own"), reportOf(alarms));
        QVERIFY(libraryMinds);
    }

    void anUnknownMessageThatMayBeIgnoredIsAWarning()
    {
        const auto [alarms, libraryMinds] = judge({"layouts_old", "/compact", {{"nil.message_type", 0x77}}});
        QVERIFY2(alarms.size() == 1 && alarms[0].code == diagnosis::FindingCode::Unsupported, reportOf(alarms));
        QVERIFY(!libraryMinds);
    }

    void aFilterThatEveryChunkSkippedIsNoFault()
    {
        runPython(R"(
creation = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
creation.set_filter(h5py.h5z.FILTER_DEFLATE, h5py.h5z.FLAG_OPTIONAL, (12,))
with h5py.File(path, 'w') as f:
    assert f.create_dataset('x', data=np.arange(8), chunks=(4,), dcpl=creation).id.get_create_plist().get_nfilters() == 1
)",
                  m_copy.c_str());
        QCOMPARE(reportOf(alarmsOf(m_copy)), "");
        QCOMPARE(LibraryProcess(m_copy).read().outcome, LibraryOutcome::Read);
    }
};

H5LOUPE_TEST(LibraryRulesTest)
#include "library_rules_test.moc"
