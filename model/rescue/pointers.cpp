#include "model/rescue/pointers.h"

#include "model/values/box.h"
#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

/// It follows all, even behind a dead one.
bool areAlive(Salvager& salvager, const format::Datatype& type, Bytes elements, const JudgeReference& judge)
{
    bool are = true;
    for (; type.holdsPointers() && type.size > 0 && elements.size() >= type.size;
         elements = elements.subspan(type.size)) {
        const Bytes element = elements.first(type.size);
        if (type.typeClass == format::TypeClass::VariableLength) {
            const auto sequence = salvager.liveSequence(type, element);
            are &= sequence && areAlive(salvager, type.base(), sequence->content.bytes, judge);
        } else if (type.typeClass == format::TypeClass::Reference) {
            const auto reference = salvager.storedReference(type, element);
            are &= reference && (reference->kind == values::Reference::Kind::Null || judge(*reference));
        } else if (type.typeClass == format::TypeClass::Array) {
            are &= areAlive(salvager, type.base(), element, judge);
        } else {
            for (const format::TypeMember& member : type.members)
                are &= areAlive(salvager, member.type, element.subspan(member.offset, member.type.size), judge);
        }
    }
    return are;
}

} // namespace

bool canRead(const content::Array& array)
{
    return array.chunkBytes() <= filter::largestChunk &&
           std::ranges::all_of(array.filters, filter::canUnpack, &content::Filter::id);
}

DeadPointers findDeadPointers(Salvager& salvager, const content::Object& object, const JudgeReference& judge,
                              const content::Workroom& room)
{
    DeadPointers dead;
    for (const content::Attribute& attribute : object.attributes) {
        if (!areAlive(salvager, *attribute.type, attribute.values, judge))
            dead.attributes.push_back(attribute.name);
    }
    if (!object.dataset || !object.type->holdsPointers())
        return dead;
    const content::Array& array = object.dataset->array;
    const content::Tiling& tiling = array.tiling;
    dead.isFillValue = !areAlive(salvager, *object.type, array.fillValue, judge);
    content::ChunkDecoder decoder(array);
    for (const content::StoredChunk& chunk : array.chunks) {
        const content::LoadedChunks loaded(array, {&chunk, 1});
        const Bytes values = decoder.valuesOf(chunk, loaded[0]);
        const Dimensions offset = tiling.offsetOf(chunk.number);
        const auto noteDead = [&](std::uint64_t inChunk) {
            // The number of a sum of coordinates is the sum of their numbers.
            const std::uint64_t number =
                content::numberOf(offset, tiling.shape()) +
                content::numberOf(content::coordinatesOf(inChunk, tiling.chunkShape()), tiling.shape());
            values::append(dead.elements, {number, number + 1});
        };
        values::Box(tiling.valuesAt(offset), offset, tiling.chunkShape())
            .forEachRun([&](std::uint64_t from, std::uint64_t, std::uint64_t count) {
                for (std::uint64_t element = from; element < from + count; ++element) {
                    if (!areAlive(salvager, *object.type,
                                  values.subspan(element * array.elementBytes, array.elementBytes), judge))
                        noteDead(element);
                }
                return true;
            });
        room.advance(0);
    }
    return dead;
}

} // namespace h5loupe::rescue
