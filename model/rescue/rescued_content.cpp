#include "model/rescue/rescued_content.h"

#include "model/content/obstacle.h"
#include "model/rescue/made_values.h"
#include "model/rescue/pointers.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

void addEvidence(const Entry& entry, content::Object& object)
{
    for (content::Attribute attribute : {numbersAttribute("h5loupe_address", {&entry.foundAt.value, 1}),
                                         textAttribute("h5loupe_evidence", entry.evidence)}) {
        std::erase_if(object.attributes, [&](const content::Attribute& other) { return other.name == attribute.name; });
        attribute.order = std::numeric_limits<std::uint32_t>::max();
        object.attributes.push_back(std::move(attribute));
    }
}

/// So that what is lost reads as the fill value, and takes no room.
void makeRoomForGaps(content::Dataset& dataset)
{
    dataset.fillRules = {};
    if (dataset.layout == LayoutClass::Contiguous && !dataset.space.shape.empty() && !dataset.liesElsewhere() &&
        dataset.array.storedBytes() < dataset.array.valueBytes())
        dataset.layout = LayoutClass::Chunked;
}

} // namespace

const Entry* RescuedContent::keptAt(Address object) const
{
    const Entry* entry = m_inventory.find(object);
    return entry && !entry->refusal ? entry : nullptr;
}

content::Object RescuedContent::read(Address address)
{
    Entry* entry = m_inventory.find(address);
    if (entry)
        checkPointers(*entry);
    if (!entry || entry->refusal)
        throw content::Damaged("the object at " + toText(address) + " is lost");
    return objectOf(*entry);
}

content::Object RescuedContent::objectOf(const Entry& entry)
{
    content::Object object = entry.made ? *entry.made : salvage(entry.address).object;
    object.address = entry.address;
    for (const NamedLink& link : entry.links) {
        if (link.kind != LinkKind::Hard || keptAt(link.target))
            object.links.push_back(link);
    }
    if (object.dataset)
        object.dataset->array.chunks = entry.chunks;
    if (const Losses* losses = entry.losses.get()) {
        const std::set<std::string_view> lost(losses->attributes.begin(), losses->attributes.end());
        std::erase_if(object.attributes, [&](const content::Attribute& one) { return lost.contains(one.name); });
        if (object.dataset && (losses->coversAbsentChunks || !losses->chunks.empty()))
            makeRoomForGaps(*object.dataset);
    }
    const auto forgetIfLost = [this](content::TypeUse& type) {
        if (const Entry* named = keptAt(type.named); !named || named->kind != ObjectKind::Datatype)
            type.named = {};
    };
    forgetIfLost(object.type);
    for (content::Attribute& attribute : object.attributes)
        forgetIfLost(attribute.type);
    if (!entry.evidence.empty())
        addEvidence(entry, object);
    object.putInOrder();
    return object;
}

RescuedContent::Sequence RescuedContent::sequenceOf(const format::Datatype& type, Bytes element)
{
    return liveSequence(type, element).value_or(Sequence{{}, true});
}

RescuedContent::Reference RescuedContent::referenceOf(const format::Datatype& type, Bytes element)
{
    const auto reference = storedReference(type, element);
    return reference && leadsSomewhere(*reference) ? *reference : Reference();
}

bool RescuedContent::leadsSomewhere(const Reference& reference)
{
    const Entry* target = keptAt(reference.object);
    return target && !target->isDoubtful &&
           (reference.kind != Reference::Kind::Region || target->kind == ObjectKind::Dataset);
}

bool RescuedContent::leaveOut(Address object, const std::string* attribute, std::string_view reason)
{
    Entry& entry = *m_inventory.find(object);
    if (attribute)
        entry.lose(Harm::RefusedAttributes).attributes.push_back(*attribute);
    else
        refuse(entry, reason);
    return true;
}

void RescuedContent::refuse(Entry& entry, std::string_view reason)
{
    entry.refusal = reason;
    m_pointerRound += entry.isReferenced ? 1 : 0;
}

void RescuedContent::checkPointers(Entry& entry)
{
    if (!entry.holdsPointers || entry.refusal || std::exchange(entry.pointerRound, m_pointerRound) == m_pointerRound)
        return;
    const content::Object object = objectOf(entry);
    if (object.dataset && object.type->holdsPointers() && !entry.chunks.empty() && !canRead(object.dataset->array))
        return refuse(entry, "its strings, sequences or references lie behind a filter that h5loupe cannot undo");
    DeadPointers dead = findDeadPointers(*this, object, std::bind_front(&RescuedContent::leadsSomewhere, this), m_room);
    if (dead.attributes.empty() && dead.elements.empty() && !dead.isFillValue)
        return;
    Losses& losses = entry.lose(Harm::DeadPointers);
    losses.elements = std::move(dead.elements);
    std::ranges::move(dead.attributes, std::back_inserter(losses.attributes));
}

void RescuedContent::loseDeadPointers()
{
    // A check may refuse an object that an earlier one refers to.
    for (std::uint32_t round = 0; std::exchange(round, m_pointerRound) != m_pointerRound;) {
        for (Entry& entry : m_inventory.entries())
            checkPointers(entry);
    }
}

} // namespace h5loupe::rescue
