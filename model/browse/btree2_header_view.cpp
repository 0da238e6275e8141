// Shows a v2 B-tree header as libhdf5 holds it, with every member of H5B2_hdr_t under its C name.

#include "model/base/text.h"
#include "model/browse/inspectors.h"

#include <fmt/format.h>

namespace h5loupe::browse
{
namespace
{

using format::Field;

/// A member of H5B2_hdr_t, whose C name is its key too.
Field member(const char* name, std::string value, std::string_view explanation)
{
    return {name, name, std::move(value), explanation};
}

Field numberField(const char* name, std::uint64_t value, std::string_view explanation)
{
    return member(name, std::to_string(value), explanation);
}

Field nodeInfoField(const format::BTree2Header& tree)
{
    Field field = member("node_info", countOf(tree.nodeInfo.size(), "level"),
                         "What a node can hold at each depth, from the leaves up.");
    for (std::size_t depth = 0; depth < tree.nodeInfo.size(); ++depth) {
        const format::NodeInfo& info = tree.nodeInfo[depth];
        field.children.push_back(
            {.id = "depth",
             .name = fmt::format("depth {}", depth),
             .value = fmt::format("up to {}", countOf(info.maxRecords, "record")),
             .explanation = depth == 0 ? "The leaves." : "Internal nodes, which hold pointers as well as records.",
             .children = {
                 numberField("max_nrec", info.maxRecords, "The records that fit in a node."),
                 numberField("split_nrec", info.splitRecords, "A node with this many records is split."),
                 numberField("merge_nrec", info.mergeRecords, "A node with this few records is merged or refilled."),
                 numberField("cum_max_nrec", info.maxRecordsBeneath, "The records that fit in and beneath a node."),
                 numberField("cum_max_nrec_size", info.totalWidth, "The bytes that a pointer needs for that count.")}});
    }
    return field;
}

enum class TreeEnd : std::uint8_t { First, Last };

Field endRecordField(index::BTree2Index& index, TreeEnd end)
{
    const format::BTree2Header& tree = index.header();
    constexpr format::FieldName first = format::cMember("min_native_rec");
    constexpr format::FieldName last = format::cMember("max_native_rec");
    format::Recorder recorder;
    recorder.openGroup(end == TreeEnd::First ? first : last,
                       end == TreeEnd::First ? "The first record, which the library keeps to answer misses early."
                                             : "The last record, which the library keeps to answer misses early.",
                       {});
    recorder.currentGroup().value = tree.root.allRecords == 0 ? "none: the tree is empty" : "cannot be reached";
    index::Node node;
    for (std::optional<StructureRef> next = index.root(); next && next->address.isDefined();) {
        index.read(*std::exchange(next, std::nullopt), node, nullptr);
        index.forEachChild(node, [&](const index::Child& child) {
            if (!next || end == TreeEnd::Last)
                next = child.ref;
        });
    }
    if (auto* leaf = std::get_if<format::BTree2Node>(&node.stored);
        leaf && leaf->count > 0 && leaf->status.ref.context.depth == 0) {
        recorder.currentGroup().value.clear();
        // The bytes lie in the leaf, so the fields get no range in the header.
        format::Cursor cursor(leaf->record(end == TreeEnd::First ? 0 : leaf->count - 1), {}, leaf->status,
                              index.reader().widths(), &recorder);
        index.describe(cursor);
        cursor.linkGroup(leaf->status.ref);
    }
    recorder.closeGroup({});
    return std::move(recorder.last());
}

std::vector<Field> derivedFields(index::BTree2Index& index)
{
    const format::BTree2Header& tree = index.header();
    const File& file = index.reader().file();
    const Address address = tree.status.ref.address;
    return {
        member("f", printable(file.path().filename().string()), "The open file that the tree belongs to."),
        {"addr", "addr", toText(address), "Where this header lies.", {}, address},
        numberField("hdr_size", tree.status.size, "The bytes that this header takes on disk."),
        numberField("max_nrec_size", tree.countWidth, "The bytes that a pointer needs for a node's own record count."),
        numberField("sizeof_size", file.widths().length, "The bytes of a length in this file."),
        numberField("sizeof_addr", file.widths().address, "The bytes of an address in this file."),
        nodeInfoField(tree),
        endRecordField(index, TreeEnd::First),
        endRecordField(index, TreeEnd::Last),
    };
}

std::vector<Field> memoryOnlyFields()
{
    return {
        member("cache_info", {},
               "The metadata cache's record of this header: whether it is dirty, pinned or protected."),
        member("rc", {},
               "How many nodes and open handles depend on the header, which stays pinned while there are any."),
        member("file_rc", {}, "How many handles have the tree open."),
        member("pending_delete", {}, "Set when the tree was deleted while open, so that the last close removes it."),
        member("remove_op", {}, "The function to call for each record when the tree is deleted."),
        member("remove_op_data", {}, "The argument that is passed to remove_op."),
        member("page", {}, "A buffer of node_size bytes, for reading and writing nodes."),
        member("nat_off", {}, "The offset of each record within a node's array of decoded records."),
        member("cb_ctx", {}, "What the class needs to encode and decode records, such as a chunk's rank."),
        member("swmr_write", {}, "Since 1.10: set for a SWMR writer, which then copies a node before changing it."),
        member("top_proxy", {}, "Since 1.10: a cache entry that stands for all nodes, to order their flushing."),
        member("parent", {}, "Since 1.10: the proxy of the object header, which must be flushed after the tree."),
        member("shadow_epoch", {}, "Since 1.10: counts the flushes, so that a node is copied only once between two."),
    };
}

} // namespace

format::Status inspectBTree2Header(index::BTree2Index& index, format::Recorder& recorder)
{
    recorder.openGroup({"stored", "Stored"}, "What the file holds.", {});
    format::Status status = readBTree2Header(index.reader(), index.root(), &recorder).status;
    recorder.closeGroup({});
    recorder.last().bytes = recorder.bytes;
    recorder.last().isHeading = true;
    recorder.add({.id = "derived",
                  .name = "Derived",
                  .explanation = "What the library works out when it loads the header.",
                  .isHeading = true,
                  .children = derivedFields(index)});
    recorder.add({.id = "in_memory",
                  .name = "Held only in memory",
                  .explanation = "The state of a running library; no file holds it, so it has no value here.",
                  .isHeading = true,
                  .children = memoryOnlyFields()});
    return status;
}

} // namespace h5loupe::browse
