#include "model/base/text.h"
#include "model/browse/index_tree.h"
#include "model/index/open_index.h"

#include <fmt/format.h>

#include <charconv>

namespace h5loupe::browse
{
namespace
{

Result<Dimensions> parseCoordinates(std::string_view text, const index::ChunkGrid& grid)
{
    constexpr std::string_view separators = " \t\r\n,;()[]";
    const auto wrongCount = [&] {
        return fail(fmt::format("Enter {}, one for each dimension of the shape {}.",
                                countOf(grid.rank(), "whole number"), shapeText(grid.shape())));
    };
    Dimensions element;
    for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, first), text.size());
        std::uint64_t value = 0;
        const auto [stop, error] = std::from_chars(&text[first], text.data() + end, value);
        if (error != std::errc() || stop != text.data() + end || element.size() == grid.rank())
            return wrongCount();
        element.append(value);
        first = text.find_first_not_of(separators, end);
    }
    if (element.size() != grid.rank())
        return wrongCount();
    if (!grid.contains(element))
        return fail(fmt::format("{} lies outside the shape {}.", coordinatesText(element), shapeText(grid.shape())));
    for (std::size_t axis = 0; axis < grid.rank(); ++axis)
        element[axis] -= element[axis] % grid.chunkShape()[axis];
    return element;
}

Phrase outcomeOf(const index::Search& search, const index::Key& key)
{
    const auto* chunk = std::get_if<Dimensions>(&key);
    const std::string sought = chunk ? "The chunk at " + coordinatesText(*chunk)
                                     : fmt::format("\"{}\"", printable(std::get<std::string_view>(key)));
    Phrase outcome;
    if (search.match && search.match->target)
        outcome =
            phrase("{} {} {}.", sought, chunk ? "lies at" : "leads to the object at", search.match->target->address);
    else if (search.match)
        outcome = phrase("{} is in the {}.", sought, search.path.back());
    else if (search.firstDamaged)
        outcome = sought + " was not found.";
    else
        outcome = sought + (chunk ? " has not been written." : " is not in the index.");
    if (search.firstDamaged)
        outcome += phrase(" The way passes the damaged {}.", *search.firstDamaged);
    return outcome;
}

Lookup lookUpKey(index::Index& index, const index::Key& key)
{
    const index::Search search = index.find(key);
    Lookup lookup{
        .path = search.path, .reads = search.reads, .bytesRead = search.bytesRead, .outcome = outcomeOf(search, key)};
    if (search.match) {
        lookup.record = {search.path.back(), search.match->place};
        lookup.target = search.match->target;
    }
    return lookup;
}

} // namespace

Result<Lookup> lookUp(const File& file, const StructureRef& top, std::string_view key)
{
    if (!isIndexNode(top.kind))
        return fail("This is not an index.");
    format::Reader reader(file);
    const index::OpenIndex index(reader, top);
    if (index->key() == index::IndexKey::None)
        return fail(fmt::format("This {} cannot be searched by name or coordinates.", index->role()));
    if (index->key() != index::IndexKey::ChunkCoordinates)
        return lookUpKey(*index, key);
    return parseCoordinates(key, *index.grid()).map([&](const Dimensions& chunk) { return lookUpKey(*index, chunk); });
}

} // namespace h5loupe::browse
