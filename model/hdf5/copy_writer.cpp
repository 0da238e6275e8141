#include "model/hdf5/copy_writer.h"

#include "model/base/text.h"
#include "model/content/obstacle.h"
#include "model/content/paths.h"
#include "model/copy/byte_copy.h"
#include "model/copy/index_size.h"
#include "model/hdf5/copy_file.h"
#include "model/hdf5/value_writer.h"
#include "model/hdf5/written_properties.h"
#include "model/hdf5/written_spaces.h"

namespace h5loupe::hdf5
{
namespace
{

using content::Generation;
using content::Link;
using content::Object;

/// Where a new object gets its first name. With no group, it gets none.
struct Place {
    hid_t group = H5I_INVALID_HID;
    const Link* link = nullptr;
};

PropertyList utf8Names(hid_t kind)
{
    PropertyList list(H5Pcreate(kind), "make a property list");
    check(H5Pset_char_encoding(list.id(), H5T_CSET_UTF8), "name the encoding");
    return list;
}

/// The disk is at fault, and not what was to be written.
bool isSystemFailure(const std::runtime_error& failure)
{
    const auto* ofLibrary = dynamic_cast<const Failure*>(&failure);
    return ofLibrary ? ofLibrary->isOfSystem : dynamic_cast<const content::Obstacle*>(&failure) == nullptr;
}

/// Links come first, then attributes, then values, as whatever holds a reference must wait for its target. All else is
/// written at once, unless the metadata is to come first.
class CopyWriter final : WrittenObjects
{
public:
    CopyWriter(copy::Plan& plan, const std::filesystem::path& path, const content::Workroom& room)
        : m_plan(plan),
          m_content(plan.content()),
          m_file(path),
          m_room(room),
          m_paths(m_content.root()),
          m_values(m_content, *this, m_types, room)
    {
    }

    WrittenCopy run()
    {
        at(m_content.root(), [&] { createFile(); });
        while (!m_unfilledGroups.empty() || !m_lateAttributes.empty() || !m_latePointers.empty()) {
            if (!m_unfilledGroups.empty())
                fillGroup(takeFirst(m_unfilledGroups));
            else if (!m_lateAttributes.empty())
                writeLateAttributes(takeFirst(m_lateAttributes));
            else
                writeLateValues(takeFirst(m_latePointers));
        }
        m_namedTypes.clear();
        if (!m_lateValues.empty()) {
            // The first index node then takes a block right behind the other metadata, with room for all the rest.
            m_file.reopen(m_indexBytes);
            for (const Address dataset : m_lateValues)
                writeLateValues(dataset);
        }
        m_file.close();
        const File& original = m_content.file();
        copy::copyBytes(*original.source(), original.userBlockBytes(), m_file.path(), m_room);
        return {m_values.chunksUnchecked()};
    }

private:
    struct UnfilledGroup {
        Address address;
        Generation generation;
        std::uint64_t heapBytes = 0;
        std::vector<Link> links;
    };

    template <typename Item>
    static Item takeFirst(std::deque<Item>& queue)
    {
        Item first = std::move(queue.front());
        queue.pop_front();
        return first;
    }

    /// Names the object in whatever stops the work.
    template <typename Work>
    void at(Address object, const Work& work)
    {
        const auto stop = [&](const std::exception& cause, bool isDamage) {
            return CopyStopped("at " + printable(m_paths.of(object)) + ", " + cause.what(), isDamage);
        };
        try {
            work();
        } catch (const content::Damaged& damage) {
            throw stop(damage, true);
        } catch (const content::Obstacle& obstacle) {
            throw stop(obstacle, false);
        } catch (const Failure& failure) {
            throw stop(failure, false);
        }
    }

    void createFile()
    {
        Object root = m_content.read(m_content.root());
        m_file.create(fileProperties(m_plan, root), std::max(m_plan.settings().generation, m_plan.generationOf(root)));
        finish(ObjectHandle(H5Oopen(m_file.id(), "/", H5P_DEFAULT), "open the root").id(), std::move(root));
    }

    bool provide(Address original) override
    {
        if (m_written.contains(original))
            return true;
        // Only fill values that refer to each other nest here.
        if (m_nesting == 64)
            throw content::Obstacle("its fill value refers to a dataset that cannot be written before it");
        ++m_nesting;
        if (!m_leftOut.contains(original))
            at(original, [&] { createOrLeaveOut(original, {m_file.id()}); });
        --m_nesting;
        return m_written.contains(original);
    }

    hobj_ref_t referenceTo(Address original) override { return m_written.at(original); }

    ObjectHandle open(Address original) override
    {
        const hobj_ref_t reference = referenceTo(original);
        return {H5Rdereference2(m_file.id(), H5P_DEFAULT, H5R_OBJECT, &reference), "open an object of the copy"};
    }

    hid_t storedTypeOf(const content::TypeUse& type)
    {
        if (!type.named.isDefined() || !provide(type.named))
            return m_types.of(type).handle.id();
        const auto named = m_namedTypes.find(type.named);
        return named != m_namedTypes.end()
                   ? named->second.id()
                   : throw content::Obstacle("it shares its type with an object that is no named type");
    }

    hid_t linkPropertiesOf(const Link& link) const { return link.isUtf8 ? m_utf8Link.id() : H5P_DEFAULT; }

    void create(Object object, Place place)
    {
        const Address address = object.address;
        if (object.kind == ObjectKind::Dataset) {
            createDataset(std::move(object), place);
        } else if (object.kind == ObjectKind::Group) {
            m_file.use(m_plan.generationOf(object));
            const PropertyList list = groupProperties(object);
            const GroupHandle group(place.link ? H5Gcreate2(place.group, place.link->name.c_str(),
                                                            linkPropertiesOf(*place.link), list.id(), H5P_DEFAULT)
                                               : H5Gcreate_anon(place.group, list.id(), H5P_DEFAULT),
                                    "create the group");
            finish(group.id(), std::move(object), !place.link);
        } else {
            m_file.use(m_plan.generationOf(object));
            const PropertyList list = typeProperties(object);
            const hid_t type = m_namedTypes.emplace(address, decodeType(*object.type)).first->second.id();
            check(place.link ? H5Tcommit2(place.group, place.link->name.c_str(), type, linkPropertiesOf(*place.link),
                                          list.id(), H5P_DEFAULT)
                             : H5Tcommit_anon(place.group, type, list.id(), H5P_DEFAULT),
                  "store the type");
            finish(type, std::move(object), !place.link);
        }
    }

    /// Only an object that has left no trace in the copy can be left out.
    void createOrLeaveOut(Address object, Place place)
    {
        try {
            create(m_content.read(object), place);
        } catch (const std::runtime_error& failure) {
            if (isSystemFailure(failure) || m_written.contains(object) ||
                (place.link && H5Lexists(place.group, place.link->name.c_str(), H5P_DEFAULT) != 0) ||
                !m_content.leaveOut(object, nullptr, failure.what()))
                throw;
            m_namedTypes.erase(object);
            m_leftOut.insert(object);
        }
    }

    void setFillValue(const PropertyList& list, const Object& object)
    {
        const WrittenType& type = m_types.of(object.type);
        MemoryValues value(m_content, *this, *object.type, type.form);
        value.append(object.dataset->array.fillValue);
        if (value.bytes() > 0 || (object.dataset->fillRules.isUndefined && !object.type->usesGlobalHeap))
            check(H5Pset_fill_value(list.id(), type.handle.id(), value.bytes() > 0 ? value.data() : nullptr),
                  "set its fill value");
    }

    void createDataset(Object object, Place place)
    {
        const content::Dataset& stored = *object.dataset;
        const copy::Recipe recipe = m_plan.recipeOf(object);
        const bool waits = m_plan.settings().putsMetadataFirst && recipe.layout != LayoutClass::Compact;
        const PropertyList list = datasetProperties(object, recipe, !waits);
        setFillValue(list, object);
        const hid_t type = storedTypeOf(object.type);
        // Old libraries allowed chunks beyond the largest shape, and today's only while the dataset is empty.
        const bool startsEmpty =
            recipe.layout == LayoutClass::Chunked &&
            !std::ranges::equal(recipe.tiling.chunkShape(), stored.space.maximum, std::less_equal());
        format::Dataspace first = stored.space;
        for (std::size_t axis = 0; startsEmpty && axis < first.shape.size(); ++axis)
            first.shape[axis] = 0;
        const SpaceHandle space = makeSpace(first);
        const PropertyList access =
            recipe.way == copy::Recipe::Way::ByLibrary ? ValueWriter::accessFor(object, recipe) : PropertyList();
        const hid_t accessId = access.isOpen() ? access.id() : H5P_DEFAULT;
        m_file.use(m_plan.generationOf(object));
        DatasetHandle dataset(place.link ? H5Dcreate2(place.group, place.link->name.c_str(), type, space.id(),
                                                      linkPropertiesOf(*place.link), list.id(), accessId)
                                         : H5Dcreate_anon(place.group, type, space.id(), list.id(), accessId),
                              "create the dataset");
        if (startsEmpty)
            check(H5Dset_extent(dataset.id(), Sizes(stored.space.shape).data()), "set its shape");
        if (!stored.array.chunks.empty()) {
            if (object.type->holdsReferences || (waits && object.type->holdsPointers())) {
                m_latePointers.push_back(object.address);
            } else if (!waits) {
                m_values.write(dataset.id(), object, recipe);
            } else if (recipe.layout == LayoutClass::Chunked) {
                m_indexBytes += copy::indexBytesOf(stored, recipe, m_plan.generationOf(object), m_content.file());
                m_lateValues.insert(m_lateValues.begin() + m_lateChunked++, object.address);
            } else {
                m_lateValues.push_back(object.address);
            }
        }
        finish(dataset.id(), std::move(object), !place.link);
        dataset.close("write its values");
    }

    /// What all kinds of object have.
    void finish(hid_t id, Object object, bool isNameless = false)
    {
        hobj_ref_t reference{};
        check(H5Rcreate(&reference, id, ".", H5R_OBJECT, H5I_INVALID_HID), "find the new object");
        m_written.emplace(object.address, reference);
        m_plan.meet(object);
        if (isNameless) {
            check(H5Oincr_refcount(id), "keep an object that has no link");
            m_nameless.insert(object.address);
        }
        if (!object.comment.empty())
            check(H5Oset_comment(id, object.comment.c_str()), "write its comment");
        const auto namesAnObject = [](const content::Attribute& attribute) {
            return attribute.type->holdsReferences || attribute.type.named.isDefined();
        };
        if (std::ranges::any_of(object.attributes, namesAnObject))
            m_lateAttributes.push_back(object.address);
        else
            writeAttributes(id, object);
        if (const Generation generation = m_plan.generationOf(object); !object.links.empty())
            m_unfilledGroups.push_back({object.address, generation,
                                        generation == Generation::V16 ? nameHeapBytes(object) : 0,
                                        std::move(object.links)});
        m_room.advance(content::Workroom::objectWork);
    }

    void fillGroup(const UnfilledGroup& group)
    {
        const bool hasLargeHeap = group.heapBytes > 8 << 20;
        const ObjectHandle handle = open(group.address);
        if (hasLargeHeap)
            m_file.holdAllMetadata(true);
        for (const Link& link : group.links) {
            if (m_leftOut.contains(link.target))
                continue;
            if (link.kind == LinkKind::Hard && !m_written.contains(link.target)) {
                m_paths.note(link.target, group.address, link.name);
                at(link.target, [&] { createOrLeaveOut(link.target, {handle.id(), &link}); });
            } else {
                at(group.address, [&] { addLink(handle.id(), group, link); });
            }
        }
        if (hasLargeHeap)
            m_file.holdAllMetadata(false);
    }

    void addLink(hid_t id, const UnfilledGroup& group, const Link& link)
    {
        const std::string action = "add the link " + link.name;
        m_file.use(group.generation);
        if (link.kind == LinkKind::Hard) {
            const ObjectHandle target = open(link.target);
            check(H5Olink(target.id(), id, link.name.c_str(), linkPropertiesOf(link), H5P_DEFAULT), action);
            if (m_nameless.erase(link.target) > 0) {
                m_paths.note(link.target, group.address, link.name);
                check(H5Odecr_refcount(target.id()), action);
            }
        } else if (link.kind == LinkKind::Soft) {
            check(H5Lcreate_soft(link.value.c_str(), id, link.name.c_str(), linkPropertiesOf(link), H5P_DEFAULT),
                  action);
        } else {
            const auto type = static_cast<H5L_type_t>(link.type);
            const H5L_class_t standIn{H5L_LINK_CLASS_T_VERS,
                                      type,
                                      "",
                                      nullptr,
                                      nullptr,
                                      nullptr,
                                      [](auto...) -> hid_t { return H5I_INVALID_HID; },
                                      nullptr,
                                      nullptr};
            if (link.kind == LinkKind::UserDefined)
                check(H5Lregister(&standIn), action);
            check(H5Lcreate_ud(id, link.name.c_str(), type, link.value.data(), link.value.size(),
                               linkPropertiesOf(link), H5P_DEFAULT),
                  action);
        }
        m_room.advance(0);
    }

    void writeAttributes(hid_t id, const Object& object)
    {
        for (const content::Attribute& attribute : object.attributes) {
            try {
                writeAttribute(id, object, attribute);
            } catch (const std::runtime_error& failure) {
                if (isSystemFailure(failure) || H5Aexists(id, attribute.name.c_str()) != 0 ||
                    !m_content.leaveOut(object.address, &attribute.name, failure.what()))
                    throw;
            }
            m_room.advance(0);
        }
    }

    void writeAttribute(hid_t id, const Object& object, const content::Attribute& attribute)
    {
        const std::string action = "write the attribute " + attribute.name;
        const WrittenType& type = m_types.of(attribute.type);
        MemoryValues values(m_content, *this, *attribute.type, type.form);
        values.append(attribute.values);
        const hid_t storedType = storedTypeOf(attribute.type);
        m_file.use(m_plan.generationOf(object));
        const AttributeHandle written(H5Acreate2(id, attribute.name.c_str(), storedType,
                                                 makeSpace(attribute.space).id(),
                                                 attribute.isUtf8 ? m_utf8Attribute.id() : H5P_DEFAULT, H5P_DEFAULT),
                                      action);
        if (!attribute.values.empty())
            check(H5Awrite(written.id(), type.handle.id(), values.data()), action);
    }

    void writeLateAttributes(Address object)
    {
        at(object, [&] { writeAttributes(open(object).id(), m_content.read(object)); });
    }

    void writeLateValues(Address address)
    {
        at(address, [&] {
            const Object object = m_content.read(address);
            const copy::Recipe recipe = m_plan.recipeOf(object);
            const hobj_ref_t reference = m_written.at(address);
            DatasetHandle dataset(
                H5Rdereference2(m_file.id(), ValueWriter::accessFor(object, recipe).id(), H5R_OBJECT, &reference),
                "open the dataset again");
            m_values.write(dataset.id(), object, recipe);
            dataset.close("write its values");
        });
    }

    copy::Plan& m_plan;
    content::Content& m_content;
    CopyFile m_file;
    const content::Workroom& m_room;
    content::Paths m_paths;
    PropertyList m_utf8Link = utf8Names(H5P_LINK_CREATE);
    PropertyList m_utf8Attribute = utf8Names(H5P_ATTRIBUTE_CREATE);
    WrittenTypes m_types;
    ValueWriter m_values;
    /// These go by addresses in the original.
    tsl::robin_map<Address, hobj_ref_t, index::AddressHash> m_written;
    std::map<Address, TypeHandle> m_namedTypes;
    index::AddressSet m_nameless;
    index::AddressSet m_leftOut;
    std::deque<UnfilledGroup> m_unfilledGroups;
    std::deque<Address> m_lateAttributes;
    std::deque<Address> m_latePointers;
    /// The chunked datasets come first.
    std::deque<Address> m_lateValues;
    std::ptrdiff_t m_lateChunked = 0;
    std::uint64_t m_indexBytes = 2048;
    unsigned m_nesting = 0;
};

} // namespace

WrittenCopy writeCopy(copy::Plan& plan, const std::filesystem::path& file, const content::Workroom& room)
{
    // A plugin would put its own parameters in place of the stored ones.
    check(H5PLset_loading_state(0), "turn off plugins");
    auto writer = std::make_unique<CopyWriter>(plan, file, room);
    // After a failed write, closing the file can crash libhdf5, so the writer is left as it is.
    CopyWriter* abandoned = writer.release();
    const WrittenCopy written = abandoned->run();
    writer.reset(abandoned);
    return written;
}

} // namespace h5loupe::hdf5
